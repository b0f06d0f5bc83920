// Finds the rows and cells in a sheet's XML.

import { LIMITS } from "@rowgate/core";
import { type Archive, type Attributes, parserFor, unescaped } from "./archive.ts";
import { RichText } from "./shared-strings.ts";

export interface StoredCell {
  /** Such as `B7`. Without one, it follows the cell before it. */
  place: string | undefined;
  kind: string | undefined;
  style: string | undefined;
  stored: string;
  isFormula: boolean;
}

export interface StoredRow {
  number: string | undefined;
  cells: StoredCell[];
}

const MOST_CELLS = 16_384;
const ROW_END = "</row>";
/** Text in which no row ends is held back only this long. */
const LONGEST_HELD = 2 ** 18;

// Rows as spreadsheets and their libraries write them. The parser takes several times as long over them.
const PLAIN_ROW = /\s*<row r="(\d+)"(?: [\w:]+="[^"<]*")*>/y;
const PLAIN_CELL =
  /<c r="(\w+)"(?: s="(\d+)")?(?: t="(\w+)")?(?: ?\/>|>(<f[^<>]*(?:\/>|>[^<]*<\/f>))?(?:<v>([^<]*)<\/v>|<is><t(?: xml:space="preserve")?>([^<]*)<\/t><\/is>)<\/c>)/y;

/** The rows of each piece of the text. A row that is written in any other way than the plain one goes to the parser. */
export async function* storedRows(archive: Archive, part: string): AsyncGenerator<StoredRow[]> {
  const rows: StoredRow[] = [];
  const parser = rowParser(part, rows);
  let [text, isBetweenRows] = ["", false];
  for await (const piece of archive.textOf(part)) {
    text += piece;
    let at = 0;
    for (let end = text.indexOf(ROW_END); end >= 0; end = text.indexOf(ROW_END, at)) {
      const row: StoredRow | undefined = isBetweenRows ? plainRow(text, at, end) : undefined;
      const count = rows.length;
      if (row) rows.push(row);
      else parser.write(text.slice(at, end + ROW_END.length));
      // What looks like the end of a row may be a cell's text, or in a comment.
      isBetweenRows = row !== undefined || (rows.length > count && !text.slice(at, end).includes("<!"));
      at = end + ROW_END.length;
    }
    text = text.slice(at);
    if (text.length > LONGEST_HELD) {
      parser.write(text);
      [text, isBetweenRows] = ["", false];
    }
    yield rows.splice(0);
  }
  parser.write(text);
  parser.end();
  yield rows;
}

function plainRow(text: string, start: number, end: number): StoredRow | undefined {
  PLAIN_ROW.lastIndex = start;
  const number = PLAIN_ROW.exec(text)?.[1];
  if (number === undefined) return undefined;
  const cells: StoredCell[] = [];
  for (PLAIN_CELL.lastIndex = PLAIN_ROW.lastIndex; PLAIN_CELL.lastIndex !== end; ) {
    const found = PLAIN_CELL.exec(text);
    if (!found) return undefined;
    const stored = unescaped(found[5] ?? found[6]);
    cells.push({ place: found[1], style: found[2], kind: found[3], stored, isFormula: found[4] !== undefined });
  }
  return { number, cells };
}

function rowParser(part: string, rows: StoredRow[]) {
  const text = new RichText();
  let row: StoredRow = { number: undefined, cells: [] };
  let cell: Attributes = {};
  let [isFormula, size] = [false, 0];
  return parserFor(part, {
    open(tag, attributes) {
      text.open(tag);
      if (tag === "f") isFormula = true;
      else if (tag === "c") [cell, isFormula] = [attributes(), false];
      else if (tag === "row") [row, size] = [{ number: attributes().r, cells: [] }, 0];
    },
    close(tag) {
      text.close(tag);
      if (tag === "row") rows.push(row);
      if (tag !== "c") return;
      const stored = text.take();
      row.cells.push({ place: cell.r, style: cell.s, kind: cell.t, stored, isFormula });
      size += stored.length;
      if (row.cells.length > MOST_CELLS || size > LIMITS.recordBytes)
        throw new Error("a row is larger than a sheet's can be");
    },
    text: (more) => text.add(more),
  });
}
