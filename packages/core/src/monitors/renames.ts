import { nearest } from "../names.ts";
import { type ColumnType, isNumber, isTime } from "../values/types.ts";
import type { ColumnSummary, Profile } from "./batch.ts";

/** Comparing every name that went with every name that came takes their product in time. */
const MOST_COMPARISONS = 250_000;

/** A profile's columns by the names that the source gave them. */
export function byHeader({ columns }: Profile): Map<string, ColumnSummary> {
  return new Map(columns.map((column) => [column.header ?? column.name, column]));
}

/** The type of a column's values. Integers count as decimals and dates as timestamps: a batch may hold either. */
export function kindOf(column: ColumnSummary): ColumnType {
  const type = column.looks_like ?? column.type;
  return isNumber(type) ? "decimal" : isTime(type) ? "timestamp" : type;
}

/** The old name of each added column that is a removed one renamed. The surest evidence pairs first. */
export function findRenames(before: Profile, after: Profile, removed: string[], added: string[]): Map<string, string> {
  const [was, now] = [byHeader(before), byHeader(after)];
  const renames = new Map<string, string>();
  if (removed.length * added.length > MOST_COMPARISONS) return renames;

  const unpaired = new Set(removed);
  const only = (fits: (old: string) => boolean) => {
    const fitting = [...unpaired].filter(fits);
    return fitting.length === 1 ? fitting[0] : undefined;
  };
  const inPlaceOf = (name: string) => {
    const previous = after.header[after.header.indexOf(name) - 1];
    if (previous === undefined) return before.header[0];
    const place = before.header.indexOf(renames.get(previous) ?? previous);
    return place < 0 ? undefined : before.header[place + 1];
  };
  const evidence: ((name: string) => string | undefined)[] = [
    (name) => only((old) => now.has(name) && was.get(old)?.name === now.get(name)?.name),
    ...[0, 0.15, 0.3].map((tolerance) => (name: string) => nearest(name, unpaired, tolerance)),
    (name) => only((old) => sharedValues(was.get(old), now.get(name)) === true),
    (name) => {
      const old = inPlaceOf(name);
      return old !== undefined && unpaired.has(old) && !differ(was.get(old), now.get(name)) ? old : undefined;
    },
  ];
  for (const oldNameOf of evidence) {
    for (const name of added) {
      const old = renames.has(name) ? undefined : oldNameOf(name);
      if (old !== undefined && unpaired.delete(old)) renames.set(name, old);
    }
  }
  return renames;
}

/** Whether two columns have most of their categories in common, if both have some. */
function sharedValues(a?: ColumnSummary, b?: ColumnSummary): boolean | undefined {
  // Any two flags share their values.
  if (!a?.top || !b?.top || a.top.length < 3) return undefined;
  const known = new Set(a.top.map(({ value }) => value));
  return b.top.filter(({ value }) => known.has(value)).length > Math.max(a.top.length, b.top.length) / 2;
}

function differ(a?: ColumnSummary, b?: ColumnSummary): boolean {
  if (!a?.distinct || !b?.distinct) return false;
  const lengthsApart =
    (a.min_length ?? 0) > (b.max_length ?? Infinity) || (b.min_length ?? 0) > (a.max_length ?? Infinity);
  const kindsApart = a.origin === b.origin && kindOf(a) !== kindOf(b);
  return lengthsApart || kindsApart || Math.max(a.distinct / b.distinct, b.distinct / a.distinct) > 10;
}
