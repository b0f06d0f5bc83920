import type { Metrics } from "@rowgate/api";

export interface NullRow {
  column: string;
  /** One for each batch, and NaN where the batch had no such column. */
  rates: Float64Array;
}

/** A row for each column that any batch had. Those whose rate moved most come first. */
export function nullRowsOf(batches: Pick<Metrics, "null_rates">[]): NullRow[] {
  const rows = new Map<string, NullRow & { lowest: number; highest: number }>();
  for (const [index, { null_rates }] of batches.entries()) {
    for (const column in null_rates) {
      const row = rows.get(column) ?? {
        column,
        rates: new Float64Array(batches.length).fill(Number.NaN),
        lowest: 1,
        highest: 0,
      };
      rows.set(column, row);
      row.rates[index] = null_rates[column];
      row.lowest = Math.min(row.lowest, row.rates[index]);
      row.highest = Math.max(row.highest, row.rates[index]);
    }
  }
  return [...rows.values()].sort((a, b) => b.highest - b.lowest - (a.highest - a.lowest));
}
