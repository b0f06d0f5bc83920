import { type Contract, code, nearest, RowgateError, type Source, suggest, tablesOf } from "@rowgate/core";
import { type Input, nameOf, type Opening, type Sources } from "./files/source.ts";
import { jsonLinesOf } from "./json-lines.ts";

export type Companions = Record<string, Input | readonly object[]>;

/** Opens those that the contract needs. One that is given overrides the contract's own. */
export async function openCompanions(sources: Sources, contract: Contract, given: Companions = {}) {
  const inputs = new Map<string, Companions[string]>([...contract.companions, ...Object.entries(given)]);
  const needed = tablesOf(contract, [...inputs.keys()]);
  // A misspelt name would leave the contract's own table in use.
  const notGiven = needed.filter((table) => !Object.hasOwn(given, table));
  const misspelt = Object.keys(given).find((table) => !needed.includes(table) && nearest(table, notGiven));
  if (misspelt !== undefined) {
    throw new RowgateError({
      message: `the contract uses no table ${code(misspelt)}`,
      hint: suggest(misspelt, notGiven),
    });
  }
  const opened = new Map<string, Source>();
  for (const table of needed) {
    const input = inputs.get(table);
    if (input !== undefined)
      opened.set(table, await openTable(sources, table, input, { usualEncoding: contract.encoding }));
  }
  return opened;
}

/** A run's own output, which is UTF-8 whatever its source was. */
const CLEAN_FILE = /^clean\.\w+$/;

/** `name` is for one that is no file. */
export function openTable(sources: Sources, name: string, input: Companions[string], opening: Opening = {}) {
  if (typeof input === "string") {
    return sources.open(input, CLEAN_FILE.test(nameOf(input)) ? { ...opening, usualEncoding: undefined } : opening);
  }
  if (Symbol.asyncIterator in input) return sources.open(input, { ...opening, name });
  return sources.open(jsonLinesOf(input), { name: `${name}.jsonl` });
}
