import { grouped, type Place, quote, RowgateError } from "@rowgate/core";

/** The rows of one batch that a validator calls bad. A repeated row counts once. */
export class Flags {
  /** 1 for each flagged row. */
  readonly marks: Uint8Array;

  /** From a list that may hold anything, as a validator's answer may. */
  static of(list: Iterable<unknown>, rows: number): Flags {
    if (typeof list === "string" || !(Symbol.iterator in Object(list))) {
      throw new RowgateError({
        message: "the flagged rows are not a list",
        hint: "Give their indexes, as in [3, 17].",
      });
    }
    const flags = new Flags(rows);
    for (const row of list) {
      if (typeof row !== "number" || !flags.add(row)) throw flags.refusal(typeof row === "number" ? row : String(row));
    }
    return flags;
  }

  constructor(rows: number) {
    this.marks = new Uint8Array(rows);
  }

  /** False if the batch has no such row. */
  add(row: number): boolean {
    if (!Number.isInteger(row) || row < 0 || row >= this.marks.length) return false;
    this.marks[row] = 1;
    return true;
  }

  list(): number[] {
    return [...this.marks.keys()].filter((row) => this.marks[row]);
  }

  /** Why a value is no row of the batch. */
  refusal(value: number | string, place?: Place): RowgateError {
    const { length } = this.marks;
    if (typeof value === "string" || !Number.isInteger(value)) {
      const hint = "List each bad row by its index, as a plain whole number such as 17.";
      return new RowgateError({ message: `${quote(String(value))} is not a row number`, hint, place });
    }
    const message = `there is no row ${value}: the batch has ${grouped(length)}, counted from 0`;
    const hint =
      value === length || value === length + 1
        ? "The first record is row 0, and the header is not counted."
        : "List rows by their index and not by their id, and check that the truth is of the same batch.";
    return new RowgateError({ message, hint, place });
  }
}
