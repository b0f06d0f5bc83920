import { sum } from "../values/sum.ts";

/** A column's cells, with each distinct value held once. */
export interface Tally {
  /** For each row, its value's position in `values`, or `ABSENT`. */
  ids: Int32Array;
  /** The commonest first. */
  values: string[];
  counts: number[];
  /** How many rows have a value. */
  present: number;
}

export const ABSENT = -1;

export function tallyOf(cells: readonly string[], missing: ReadonlySet<string> = new Set()): Tally {
  const seen = new Map<string, { value: string; count: number; id: number }>();
  const entries = cells.map((value) => {
    if (value === "" || missing.has(value)) return undefined;
    const entry = seen.get(value) ?? { value, count: 0, id: 0 };
    if (entry.count++ === 0) seen.set(value, entry);
    return entry;
  });
  const sorted = [...seen.values()].sort((a, b) => b.count - a.count);
  for (const [id, entry] of sorted.entries()) entry.id = id;
  const counts = sorted.map(({ count }) => count);
  const ids = new Int32Array(cells.length).map((_, row) => entries[row]?.id ?? ABSENT);
  return { ids, values: sorted.map(({ value }) => value), counts, present: sum(counts) };
}

/** How many rows have a value that passes. */
export function rowsWith({ values, counts }: Tally, passes: (value: string, id: number) => boolean): number {
  return sum(counts.filter((_, id) => passes(values[id], id)));
}

/** The commonest of what `classOf` makes of the values, and how many rows have it. */
export function commonest(
  { values, counts }: Pick<Tally, "values" | "counts">,
  classOf: (value: string) => string,
): [label: string, rows: number][] {
  const rows = new Map<string, number>();
  for (const [id, value] of values.entries()) {
    const label = classOf(value);
    rows.set(label, (rows.get(label) ?? 0) + counts[id]);
  }
  return [...rows].sort((a, b) => b[1] - a[1]);
}

/** Of sorted numbers. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))];
}

export function percent(part: number, whole: number): string {
  const exact = (100 * part) / whole;
  const shown = part > 0 && part < whole ? Math.min(99.9, Math.max(0.1, exact)) : exact;
  return `${Number(shown.toFixed(1))}%`;
}
