import { type Contract, type Source, tablesOf } from "@rowgate/core";
import type { Input, Sources } from "./files/source.ts";
import { jsonLinesOf } from "./json-lines.ts";

export type Companions = Record<string, Input | readonly object[]>;

/** Opens those that the contract needs. One that is given overrides the contract's own. */
export async function openCompanions(sources: Sources, contract: Contract, given: Companions = {}) {
  const inputs = new Map<string, Companions[string]>([...contract.companions, ...Object.entries(given)]);
  const opened = new Map<string, Source>();
  for (const table of tablesOf(contract)) {
    const input = inputs.get(table);
    if (input === undefined) continue;
    if (typeof input === "string") opened.set(table, await sources.open(input, {}));
    else if (Symbol.asyncIterator in input) opened.set(table, await sources.open(input, { name: table }));
    else opened.set(table, await sources.open(jsonLinesOf(input), { name: `${table}.jsonl` }));
  }
  return opened;
}
