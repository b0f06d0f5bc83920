import type { Column } from "@rowgate/core";
import { decimal, isNumber } from "@rowgate/core/values";
import type { Cell, Entry, Table } from "../batch.ts";
import type { Random } from "../random/random.ts";

/** One day's batch, as it arrives. */
export interface Delivery {
  /** Seconds since 1970. */
  at: number;
  rows: number;
  columns: Table["columns"];
  /** Makes the day's records anew each time. */
  entries(): Iterable<Entry>;
}

export interface IncidentKind {
  kind: "partial_load" | "null_spike" | "unit_change" | "late_batch" | "double_load" | "renamed_column";
  /** The monitor that should notice it. */
  signal: "volume" | "null_rate" | "distribution" | "schema" | "freshness";
  /** For an incident in one column: those that it could be in, best first. With none, it does not happen. */
  candidates?(columns: readonly Column[]): Column[];
  strike(delivery: Delivery, column: number, random: Random): Partial<Delivery> & { description: string };
}

function* firstOf(entries: Iterable<Entry>, count: number): Iterable<Entry> {
  let left = count;
  for (const entry of entries) {
    if (left-- === 0) return;
    yield entry;
  }
}

function* altered(entries: Iterable<Entry>, column: number, alter: (cell: Cell) => Cell): Iterable<Entry> {
  for (const entry of entries) yield { ...entry, cells: entry.cells.with(column, alter(entry.cells[column])) };
}

function inHundredths(cell: Cell): Cell {
  if (!cell || !/^-?\d+(\.\d+)?$/.test(cell)) return cell;
  return decimal.print(decimal.reduce(decimal.multiply(decimal.parse(cell), decimal.of(100))));
}

/** Columns that are no keys, with those that may be missing first. */
function ordinary(columns: readonly Column[]): Column[] {
  return columns
    .filter(({ constraints }) => !constraints.unique && !constraints.references)
    .sort((a, b) => Number(a.constraints.required ?? false) - Number(b.constraints.required ?? false));
}

export const INCIDENT_KINDS: IncidentKind[] = [
  {
    kind: "partial_load",
    signal: "volume",
    strike({ rows, entries }, _, random) {
      const kept = Math.ceil((rows * random.between(15, 40)) / 100);
      return { rows: kept, entries: () => firstOf(entries(), kept), description: `${kept} of ${rows} rows arrived` };
    },
  },
  {
    kind: "null_spike",
    signal: "null_rate",
    // With one column, a row that lacks it is a blank line.
    candidates: (columns) => (columns.length > 1 ? ordinary(columns) : []),
    strike({ entries }, column, random) {
      const percent = random.between(30, 60);
      return {
        entries: () => altered(entries(), column, (cell) => (random.chance(percent / 100) ? null : cell)),
        description: `about ${percent}% of the values are missing`,
      };
    },
  },
  {
    kind: "unit_change",
    signal: "distribution",
    candidates: (columns) =>
      ordinary(columns)
        .filter(({ type, format }) => isNumber(type) && format === undefined)
        .sort((a, b) => Number(b.type === "decimal") - Number(a.type === "decimal")),
    strike: ({ entries }, column) => ({
      entries: () => altered(entries(), column, inHundredths),
      description: "the values are 100 times as large, as if in cents",
    }),
  },
  {
    kind: "late_batch",
    signal: "freshness",
    strike({ at }, _, random) {
      const hours = random.between(8, 14);
      return { at: at + hours * 3600, description: `the batch came ${hours} hours late` };
    },
  },
  {
    kind: "double_load",
    signal: "volume",
    strike: ({ rows, entries }) => ({
      rows: 2 * rows,
      *entries() {
        yield* entries();
        yield* entries();
      },
      description: "every row arrived twice",
    }),
  },
  {
    kind: "renamed_column",
    signal: "schema",
    candidates: ordinary,
    strike({ columns }, column) {
      const name = `${columns[column].name}_v2`;
      return { columns: columns.with(column, { ...columns[column], name }), description: `it is named ${name}` };
    },
  },
];
