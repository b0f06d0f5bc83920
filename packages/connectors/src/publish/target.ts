// What publishing needs of a database. The steps, and nearly all of their SQL, are the same for each.

import type { DelimitedLayout } from "@rowgate/core/records";
import type { Disk } from "@rowgate/core/tasks";
import type { ColumnType } from "@rowgate/core/values";

export interface TargetColumn {
  name: string;
  /** Its type, as the database spells it. */
  stored: string;
  /** The nearest that a contract has, if any is near. */
  type?: ColumnType;
}

/** A column of the batch, and the table's that takes it. */
export interface Pair {
  name: string;
  type: ColumnType;
  pii: boolean;
  column: TargetColumn;
}

/** Rows as CSV, in the standard spelling. */
export interface CsvFile {
  disk: Disk;
  file: number;
  layout: DelimitedLayout;
}

export type Definition = [name: string, type: string];

export type Cell = string | null;

/** One transaction. Tables are given as `nameOf` spells them. */
export interface Target {
  /** Without its secrets. */
  readonly shown: string;
  readonly table: string;
  /** The type of a new table's column. */
  readonly types: Record<ColumnType, string>;
  /** A table beside the one that is published to, as SQL names it. */
  nameOf(table: string): string;
  /** Waits until no other run is publishing to the table. */
  begin(): Promise<void>;
  /** Parameters are `$1`, `$2` and so on, in order. */
  rows(sql: string, values?: Cell[]): Promise<unknown[][]>;
  /** Gives how many rows it changed. */
  run(sql: string, values?: Cell[]): Promise<number>;
  /** None, if there is no such table. */
  columnsOf(table: string): Promise<TargetColumn[]>;
  /** Waits for any other run that is making it too. */
  create(table: string, columns: Definition[]): Promise<void>;
  /** The tables whose rows would be deleted or changed along with the table's, which may be among them. */
  cascades(): Promise<{ name: string; isOwn: boolean }[]>;
  /** Whether the column gives back every value of the batch's type as it went in, or else refuses it. */
  keeps(pair: Pair): boolean;
  /** A condition that holds between equal values, and between two nulls. */
  same(left: string, right: string): string;
  /** Puts the rows in a temporary table, with the same names as in the table, and gives its name. */
  stage(pairs: Pair[], clean: CsvFile, key: Pair[]): Promise<string>;
  append(pairs: Pair[], clean: CsvFile): Promise<void>;
  insert(table: string, columns: string[], rows: Iterable<Cell[][]>): Promise<void>;
  /** The rows that were written, as CSV with no header. `matching` finds them if they were staged. */
  readBack(pairs: Pair[], matching: string | undefined): AsyncIterable<Uint8Array | string>;
  /** `unconfirmed` starts the error if the commit may have been made all the same. */
  commit(unconfirmed: string): Promise<void>;
  /** Undoes what was not committed. */
  close(): Promise<void>;
  /** Words the database's error. */
  refusal(what: string, error: unknown, withholds: boolean): unknown;
}
