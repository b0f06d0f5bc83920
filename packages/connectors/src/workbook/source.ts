// Makes a sheet the text that saving it as CSV would, title rows and all, so that it is read by the same rules.

import { type Column, LIMITS, listed, quote, RowgateError, type Source, suggest } from "@rowgate/core";
import { layOut, matchColumns } from "@rowgate/core/records";
import type { Named, Plain, Sources } from "../files/source.ts";
import { refuseExcess } from "../files/unpack.ts";
import { Archive, damaged } from "./archive.ts";
import { SharedStrings } from "./shared-strings.ts";
import { type Row, type Sheet, Workbook } from "./workbook.ts";

/** Rows are held back until this many have shown how wide the sheet is. */
const FIRST_ROWS = 2 * LIMITS.titleLines;
const PIECE_CHARACTERS = 2 ** 18;

export async function openWorkbook(sources: Sources, stored: Plain, opening: Named) {
  const { name, fragment, columns = [] } = opening;
  try {
    const strings = new SharedStrings(sources.disk, sources.work.nameless());
    const book = await Workbook.open(await Archive.open(stored, name), strings, name);
    if (!book) {
      const hint = "Unpack an archive first, and save a workbook of another kind as .xlsx.";
      throw new RowgateError({
        message: "the file is a ZIP archive, and no .xlsx workbook",
        hint,
        place: { file: name },
      });
    }
    const sheet = fragment ? sheetNamed(book, fragment, name) : await sheetWith(book, columns, name);
    const text = new SheetText(name, stored.size);
    let plain = await sources.spool(text.of(book.rowsOf(sheet)));
    if (text.widened) plain = await sources.spool(text.of(book.rowsOf(sheet)), plain.file);
    const origin = { format: "xlsx", sheet: sheet.name } as const;
    const source: Source = { ...plain, name, encoding: "utf-8", format: "csv", delimiter: ",", origin };
    const layout = layOut(sources.disk, source, columns, opening.header);
    return { ...source, typed: layout.names.map((_, field) => text.lastTyped[field] >= layout.firstLine) };
  } catch (error) {
    throw damaged(name, error);
  }
}

class SheetText {
  /** For each column, the last row in which it has a date or a fraction. */
  readonly lastTyped: number[] = [];
  /** Whether some lines were written before the widest row was met. */
  widened = false;
  private width = 0;

  constructor(
    private readonly name: string,
    private readonly packedBytes: number,
  ) {}

  async *of(sheet: AsyncIterable<Row[]>): AsyncIterable<string> {
    let held: Row[] = [];
    let [last, size] = [0, 0];
    const linesOf = ({ number, cells }: Row) => {
      const lines = `${"\n".repeat(number - last - 1)}${cells.join(",")}${",".repeat(this.width - cells.length)}\n`;
      last = number;
      size += lines.length;
      refuseExcess(size, this.packedBytes, this.name);
      return lines;
    };
    for await (const rows of sheet) {
      for (const { number, cells, typed } of rows) {
        this.widened ||= last > 0 && cells.length > this.width;
        this.width = Math.max(this.width, cells.length);
        for (const column of typed) this.lastTyped[column] = number;
      }
      held = held.concat(rows);
      if (last > 0 || held.length >= FIRST_ROWS) yield* inPieces(held.splice(0), linesOf);
    }
    yield* inPieces(held, linesOf);
  }
}

/** A few bytes of XML can refer to a long text many times, so some rows may be more than one string holds. */
function* inPieces(rows: Row[], linesOf: (row: Row) => string): Iterable<string> {
  let piece = "";
  for (const row of rows) {
    piece += linesOf(row);
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

function sheetNamed({ sheets }: Workbook, wanted: string, file: string): Sheet {
  const sheet = sheets.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (sheet) return sheet;
  const hint = suggest(
    wanted,
    sheets.map(({ name }) => name),
  );
  throw new RowgateError({ message: `the workbook has no sheet ${quote(wanted)}`, hint, place: { file } });
}

/** The one visible sheet that has the most of the columns. To take the first of several would lose the others' rows. */
async function sheetWith(book: Workbook, columns: readonly Column[], file: string): Promise<Sheet> {
  const visible = book.sheets.filter(({ hidden }) => !hidden);
  if (visible.length < 2) return visible[0] ?? book.sheets[0];
  const scores: number[] = [];
  for (const sheet of visible) scores.push(await columnsFound(book, sheet, columns));
  const most = Math.max(...scores);
  const best = visible.filter((_, index) => scores[index] === most);
  if (best.length === 1 || most < 0) return best[0];
  const message = `the sheets ${listed(best.map(({ name }) => quote(name)))} could each be the table`;
  throw new RowgateError({ message, hint: `Name one, as in \`${file}#${best[0].name}\`.`, place: { file } });
}

/** -1 for an empty sheet. */
async function columnsFound(book: Workbook, sheet: Sheet, columns: readonly Column[]): Promise<number> {
  let most = -1;
  for await (const rows of book.rowsOf(sheet)) {
    for (const { number, cells } of rows) {
      if (number > LIMITS.titleLines + 1) return Math.max(most, 0);
      const names = cells.map((cell) => cell.replace(/^"|"$/g, "").trim());
      most = Math.max(most, matchColumns(columns, names).filter((fields) => fields.length > 0).length);
    }
  }
  return most;
}
