import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { type Contract, parseContract } from "@rowgate/core";
import { failure } from "./files/failure.ts";

/** Loads a contract file. Its `with:` sources are relative to it. */
export async function readContract(path: string): Promise<Contract> {
  const text = await readFile(path, "utf8").catch((error) =>
    Promise.reject(failure(`cannot read the contract ${path}`, error)),
  );
  const contract = parseContract(text, path);
  return {
    ...contract,
    companions: contract.companions.map(([name, source]) => [name, resolve(dirname(path), source)]),
  };
}
