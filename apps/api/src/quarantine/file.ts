import { createReadStream } from "node:fs";
import { code, LEADING_COLUMNS, RAW_COLUMN, unguarded } from "@rowgate/core";
import { CsvError, parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { MASK, type Masking } from "../access/masking.ts";
import { Rejection } from "../rejection.ts";
import { type RawRecord, recordsOf } from "./records.ts";

const REASONS = LEADING_COLUMNS.indexOf("_reasons");
const DETAILS = LEADING_COLUMNS.indexOf("_details");

export interface Row {
  cells: string[];
  /** Where the next one starts in the file. */
  end: number;
}

/** A `quarantine.csv`, which is read a block at a time however large it is. */
export class QuarantineFile {
  readonly header: string[];
  readonly #path: string;
  readonly #start: number;
  readonly #masking: Masking | undefined;
  readonly #hidden: boolean[];

  static async open(path: string, masking?: Masking): Promise<QuarantineFile> {
    for await (const [first] of recordsOf(path, 0)) {
      const [{ cells, end }] = rowsOf([first]);
      if (LEADING_COLUMNS.every((name, i) => cells[i] === name) && cells.at(-1) === RAW_COLUMN)
        return new QuarantineFile(path, cells, end, masking?.isEmpty ? undefined : masking);
      break;
    }
    throw new Rejection(422, { message: `this is no quarantine file: its first column is not ${code("_row")}` });
  }

  private constructor(path: string, header: string[], start: number, masking: Masking | undefined) {
    this.header = header;
    this.#path = path;
    this.#start = start;
    this.#masking = masking;
    // Nothing says which part of a malformed record's text is which column.
    const hides = (name: string, i: number) => i === header.length - 1 || masking?.hides(unguarded(name)) === true;
    this.#hidden = header.map((name, i) => masking !== undefined && i >= LEADING_COLUMNS.length && hides(name, i));
  }

  /** Its rows from a byte on, or only those that a rule set aside, `atOnce` at a time. */
  async *rows({ rule, from = this.#start, atOnce = 500 }: { rule?: string; from?: number; atOnce?: number }) {
    for await (const records of recordsOf(this.#path, from, rule)) {
      for (let i = 0; i < records.length; i += atOnce) {
        const rows = rowsOf(records.slice(i, i + atOnce));
        if (!rows.every(({ cells }) => this.#isRow(cells))) throw damaged();
        const wanted = rows.filter(({ cells }) => !rule || `;${unguarded(cells[REASONS])};`.includes(`;${rule};`));
        yield wanted.map(({ cells, end }): Row => ({ cells: this.#masked(cells), end }));
      }
    }
  }

  /** The file as a download. */
  async *content(rule?: string): AsyncGenerator<Uint8Array | string> {
    if (!rule && !this.#masking) return yield* createReadStream(this.#path);
    yield stringify([this.header]);
    for await (const rows of this.rows({ rule })) yield stringify(rows.map(({ cells }) => cells));
  }

  /** A cursor that points into a cell of many lines could pass its text off as the columns that are never masked. */
  #isRow(cells: string[]): boolean {
    return cells.length === this.header.length && /^\d+,\d+$/.test(`${cells[0]},${cells[1]}`);
  }

  #masked(cells: string[]): string[] {
    if (!this.#masking) return cells;
    const shown = cells.map((cell, i) => (this.#hidden[i] && cell !== "" ? MASK : cell));
    if (cells.at(-1) !== "" || this.#masking.mayShow(reasonsOf(cells), cells[DETAILS]))
      shown[DETAILS] = "The details are withheld, since they may show a `pii` value.";
    return shown;
  }
}

function rowsOf(records: RawRecord[]): Row[] {
  try {
    const rows = parse(Buffer.concat(records.map(({ bytes }) => bytes)), { record_delimiter: "\n" });
    return rows.map((cells, i) => ({ cells, end: records[i].end }));
  } catch (error) {
    throw error instanceof CsvError ? damaged() : error;
  }
}

function damaged(): Rejection {
  return new Rejection(422, { message: "the quarantine file is damaged, or the `cursor` is of another" });
}

function reasonsOf(cells: string[]): string[] {
  return unguarded(cells[REASONS]).split(";");
}
