// What the engine asks of a database. It is given only records that the engine has parsed, in their plain spelling.

import type { SqlRule } from "../contract/model.ts";
import type { Table } from "../records/layout.ts";
import type { Decimal } from "../values/decimal.ts";
import type { ColumnType } from "../values/types.ts";

/** The room that a column's values need. */
export interface Width {
  /** Before the point, and after it. A timestamp's places are those of its seconds. */
  digits: number;
  places: number;
  /** The greatest size, as the nearest double. */
  largest: number;
}

export interface StagedColumn extends Width {
  name: string;
  type: ColumnType;
  /** The type in which a typed source held it, unless the contract gives it another kind. */
  stored?: string;
}

/** Rows as CSV with no header. Each starts with its record's index, and an empty cell is a missing value. */
export interface Staged {
  path: string;
  rows: number;
  /** In bytes. */
  longestRow: number;
  columns: StagedColumn[];
}

export interface Question {
  dataset: string;
  batch: Staged;
  /** A staged one has only text. */
  companions: Map<string, Staged | Table>;
  rules: SqlRule[];
  now: Decimal;
  /** The ids of those whose result or error might show a `pii` value. */
  withheld: string[];
}

export type Answer = { hint?: string } & (
  | { /** The records that it returned, in order and each once. */ flagged: Int32Array }
  | { rows: number; first: [column: string, value: string | null][][] }
);

/** A new file that the database can read, for rows to be staged in. */
export interface Spool {
  path: string;
  append(bytes: Uint8Array): void;
}

export interface Database {
  spool(): Spool;
  /** One for each rule. A query that cannot run throws. */
  answer(question: Question): Promise<Answer[]>;
  writeParquet(rows: Staged, file: number): Promise<void>;
}
