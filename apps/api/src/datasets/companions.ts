import type { Contract } from "@rowgate/core";

/** What a path, a URL or a variable has, and a dataset's name has not. */
const ELSEWHERE = /[/\\:$]|^[.~]|\.(csv|tsv|jsonl?|ndjson|gz|parquet|xlsx|db)(#.*)?$/i;

export function namesAFile(source: string): boolean {
  return ELSEWHERE.test(source);
}

/** The dataset that each of a contract's tables stands for: the one that `with:` names, or else its namesake. */
export function companionsOf({ companions, columns }: Contract): Map<string, string> {
  const referenced = columns.flatMap(({ constraints }) => constraints.references?.table ?? []);
  return new Map([
    ...referenced.map((table) => [table, table] as const),
    ...companions.map(([table, source]) => [table, namesAFile(source) ? table : source] as const),
  ]);
}
