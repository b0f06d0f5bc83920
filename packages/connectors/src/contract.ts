import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Choice, type Contract, LIMITS, parseContract, RowgateError } from "@rowgate/core";
import { isUrl } from "./address.ts";
import { attempt } from "./files/failure.ts";

/** Loads a contract file. Its `with:` sources are relative to it. */
export async function readContract(path: string, choice?: Choice): Promise<Contract> {
  const text = attempt(`cannot read the contract ${path}`, () => {
    if (statSync(path).size <= LIMITS.contractBytes) return readFileSync(path, "utf8");
    const message = `the contract is larger than ${LIMITS.contractBytes / 2 ** 20} MiB`;
    throw new RowgateError({
      message,
      hint: "Is this the data, given in place of its contract?",
      place: { file: path },
    });
  });
  const contract = parseContract(text, path, choice);
  return {
    ...contract,
    companions: contract.companions.map(([name, source]) => [
      name,
      isUrl(source) ? source : resolve(dirname(path), source),
    ]),
  };
}
