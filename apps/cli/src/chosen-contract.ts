import { readContract } from "@rowgate/connectors";
import { type Choice, type Contract, code } from "@rowgate/core";
import { warn } from "./terminal/output.ts";

export async function readChosen(path: string, choice: Choice): Promise<Contract> {
  const contract = await readContract(path, choice);
  warnOfIdleSkips(choice, contract);
  return contract;
}

/** A name that skips nothing makes no verdict milder, and one list of names may serve several tables. */
export function warnOfIdleSkips({ skip = [] }: Choice, ...contracts: Contract[]): void {
  const skipped = new Set(contracts.flatMap((contract) => contract.skipped.map(([name]) => name)));
  for (const name of skip.filter((name) => !skipped.has(name))) {
    warn(`\`--skip\` left nothing out for ${code(name)}: no translated rule has that name`);
  }
}
