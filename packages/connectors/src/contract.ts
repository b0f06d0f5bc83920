import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { type Choice, type Contract, parseContract } from "@rowgate/core";
import { isUrl } from "./address.ts";
import { failure } from "./files/failure.ts";

/** Loads a contract file. Its `with:` sources are relative to it. */
export async function readContract(path: string, choice?: Choice): Promise<Contract> {
  const text = await readFile(path, "utf8").catch((error) =>
    Promise.reject(failure(`cannot read the contract ${path}`, error)),
  );
  const contract = parseContract(text, path, choice);
  return {
    ...contract,
    companions: contract.companions.map(([name, source]) => [
      name,
      isUrl(source) ? source : resolve(dirname(path), source),
    ]),
  };
}
