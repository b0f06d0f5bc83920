import { type Contract, tablesOf } from "@rowgate/core";

/** What a path, a URL or a variable has, and a dataset's name has not. */
const ELSEWHERE = /[/\\:$]|^[.~]|\.(csv|tsv|jsonl?|ndjson|gz|parquet|xlsx|db)(#.*)?$/i;

export function namesAFile(source: string): boolean {
  return ELSEWHERE.test(source);
}

/** The dataset that each of a contract's tables stands for: the one that `with:` names, or else its namesake. */
export function companionsOf(contract: Contract): Map<string, string> {
  return new Map([
    ...tablesOf(contract).map((table) => [table, table] as const),
    ...contract.companions.map(([table, source]) => [table, namesAFile(source) ? table : source] as const),
  ]);
}
