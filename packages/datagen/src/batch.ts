import type { Column } from "@rowgate/core";
import { dayNumber } from "@rowgate/core/values";
import type { BatchFormat } from "./choices.ts";
import type { Random } from "./random/random.ts";
import type { Kind, Mismatch, MismatchKind } from "./truth.ts";

/** Text as it is written. In JSON, `null` is a null and `undefined` leaves the key out. */
export type Cell = string | null | undefined;

export interface Entry {
  cells: Cell[];
  /** What was injected into this row. */
  defects?: readonly Kind[];
  /** For a record that breaks off: how far through it, from 0 to 1. */
  cutAt?: number;
}

export interface Table {
  columns: readonly Pick<Column, "name" | "type" | "format">[];
  /** Made as they are read, once. */
  entries: Iterable<Entry>;
}

export interface Batch extends Table {
  /** These are read after the batch's own entries. */
  companions: [name: string, table: Table][];
  decoys: (Kind & { rows: Iterable<number> })[];
  mismatches: (MismatchKind & { count: number; cases: Iterable<Mismatch> })[];
}

export interface BatchSettings {
  rows: number;
  random: Random;
  /** Scales the rate of every defect: 0 gives a clean batch. */
  dirt: number;
  /** The first and last day, since 1970, that records are dated. */
  period: [first: number, last: number];
  /** The numbers that ids are made from. The batches of a history share none. */
  serials: [first: number, count: number];
}

/** Of a single batch. It is fixed, so that the bytes do not depend on the clock, and it holds a 29 February. */
export const PERIOD: BatchSettings["period"] = [dayNumber(2024, 1, 1), dayNumber(2025, 12, 31)];

/** A rule of a user's contract that the batch does not exercise. */
export interface Gap {
  rule: string;
  message: string;
}

/** All that is needed to make any number of batches for one contract. */
export interface Recipe {
  dataset: string;
  format: BatchFormat;
  /** The contract's text, before `max_quarantined` and `with` are set. */
  contract: string;
  columns: readonly Column[];
  kinds: readonly Kind[];
  gaps: Gap[];
  /** The most rows that a batch of this size can have bad. */
  mostBad(rows: number, dirt: number): number;
  batch(settings: BatchSettings): Batch;
}
