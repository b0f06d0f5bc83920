import { counted, RowgateError } from "@rowgate/core";
import Papa from "papaparse";
import { Flags } from "../flags.ts";
import { takePlainLines } from "./plain-lines.ts";
import { findRowColumn, isBlank, numberIn, WANTED } from "./row-column.ts";

/** Papa recurses once a chunk, and holds a chunk's records at a time. */
const CHUNK_LENGTH = 2 ** 18;

function lineEndsIn(cells: readonly string[]): number {
  return cells.reduce((count, cell) => count + (cell.includes("\n") ? cell.split("\n").length - 1 : 0), 0);
}

/** Reads a CSV file of flagged rows, for a batch of `rows`. */
export function parseFlagged(source: string, file: string, rows: number): Flags {
  const text = source.replace(/\r+\n?/g, "\n");
  const column = findRowColumn(text, file);
  const { delimiter, skipped, index, width } = column;
  const flags = new Flags(rows);
  const plain = takePlainLines(text, column, flags);
  let [record, line] = [plain.lines, plain.lines + 1];
  const refusal = (message: string) => new RowgateError({ message, hint: WANTED, place: { file, line } });

  function take(cells: string[]): void {
    // `1,234` or `3,17` would otherwise be read as its first part.
    if (cells.length > width && !cells.slice(width).every(isBlank)) {
      throw refusal(`this line has ${counted(cells.length, "field")}, not ${width}`);
    }
    const cell = cells[index] ?? "";
    const row = numberIn(cell);
    if (row !== undefined && flags.add(row)) return;
    if (!isBlank(cell)) throw flags.refusal(row ?? cell, { file, line });
    if (!cells.every(isBlank)) throw refusal("this line has no row number");
  }

  Papa.parse<string[]>(text.slice(plain.length), {
    delimiter,
    newline: "\n",
    chunkSize: CHUNK_LENGTH,
    chunk({ data, errors }: Papa.ParseResult<string[]>) {
      const broken = errors.find(({ type }) => type === "Quotes")?.row;
      for (let i = 0; i < data.length; i++) {
        // An open quote would swallow the flags below it.
        if (i === broken) throw refusal("a quote on this line is not closed");
        if (record++ >= skipped) take(data[i]);
        line += 1 + lineEndsIn(data[i]);
      }
    },
    complete() {},
  });
  return flags;
}
