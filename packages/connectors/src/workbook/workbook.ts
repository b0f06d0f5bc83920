import { posix } from "node:path";
import { LIMITS, RowgateError } from "@rowgate/core";
import { tooLong, tooWide } from "@rowgate/core/records";
import { csvCell } from "../delimited-text.ts";
import type { Archive, Listener } from "./archive.ts";
import { unescaped } from "./archive.ts";
import { type StoredCell, storedRows } from "./cells.ts";
import { builtInFormat, type Printer, printerOf } from "./numbers.ts";
import type { SharedStrings } from "./shared-strings.ts";

const MOST_ROWS = 1_048_576;

export interface Sheet {
  name: string;
  part: string;
  hidden: boolean;
}

export interface Row {
  /** From 1. */
  number: number;
  /** As CSV spells them, up to the last that is filled. */
  cells: string[];
  /** The cells with a date or a fraction, which would mean something else in another spelling. */
  typed: number[];
}

export class Workbook {
  readonly sheets: Sheet[] = [];
  private readonly printers: Printer[] = [];
  private readonly general = printerOf("General", false);

  private constructor(
    private readonly archive: Archive,
    private readonly strings: SharedStrings,
    private readonly name: string,
  ) {}

  /** Nothing, if the archive is no workbook. */
  static async open(archive: Archive, strings: SharedStrings, name: string): Promise<Workbook | undefined> {
    const main = (await relationsOf(archive, "")).find(({ kind }) => kind === "officeDocument")?.part;
    if (!main?.endsWith(".xml")) return undefined;
    const book = new Workbook(archive, strings, name);
    const relations = await relationsOf(archive, main);
    const partOf = (wanted: string) => relations.find(({ kind }) => kind === wanted)?.part;
    const sheetParts = new Map(relations.filter(({ kind }) => kind === "worksheet").map(({ id, part }) => [id, part]));
    const taken = new Set<string>();
    let from1904 = false;
    const open: Listener["open"] = (tag, attributes) => {
      if (tag === "workbookPr") from1904 = /^(1|true)$/.test(attributes().date1904 ?? "");
      if (tag !== "sheet") return;
      const { name, state = "visible", ...others } = attributes();
      const id = Object.entries(others).find(([key]) => key.endsWith(":id"))?.[1];
      const part = sheetParts.get(id)?.toLowerCase();
      if (part === undefined) return;
      // Each sheet may be read, so one part that stood for many would multiply the work.
      if (taken.has(part)) throw new Error(`two sheets are both ${part}`);
      taken.add(part);
      book.sheets.push({ name: unescaped(name), part, hidden: state !== "visible" });
    };
    await archive.read(main, { open });
    const [styles, shared] = [partOf("styles"), partOf("sharedStrings")];
    if (styles) await book.loadStyles(styles, from1904);
    if (shared && archive.has(shared)) await strings.load(archive, shared);
    return book.sheets.length > 0 ? book : undefined;
  }

  /** The rows that have a value, some at a time. */
  async *rowsOf(sheet: Sheet): AsyncGenerator<Row[]> {
    let number = 0;
    for await (const some of storedRows(this.archive, sheet.part)) {
      const rows = some.map((stored) => {
        const last = number;
        number = Number(stored.number ?? last + 1);
        if (!(number > last && number <= MOST_ROWS)) throw new Error("its rows are out of order");
        return this.rowOf(sheet, number, stored.cells);
      });
      yield rows.filter(({ cells }) => cells.length > 0);
    }
  }

  private rowOf(sheet: Sheet, number: number, cells: StoredCell[]): Row {
    const row: Row = { number, cells: [], typed: [] };
    let [column, size] = [-1, 0];
    for (const cell of cells) {
      column = cell.place === undefined ? column + 1 : columnOf(cell.place);
      if (cell.stored !== "") {
        this.fill(row, column, cell);
        size += row.cells[column].length;
        if (size > LIMITS.recordBytes) throw this.refusal(tooLong());
      } else if (cell.isFormula && cell.kind !== "str") throw this.uncalculated(sheet, cell.place ?? `row ${number}`);
    }
    return row;
  }

  private fill({ cells, typed }: Row, column: number, { kind = "n", style, stored, isFormula }: StoredCell) {
    if (!(column >= 0 && column < LIMITS.columns)) throw this.refusal(tooWide());
    while (cells.length < column) cells.push("");
    if (kind === "s") cells[column] = this.strings.at(Number(stored));
    else if (kind === "b") cells[column] = stored === "0" ? "FALSE" : "TRUE";
    else if (kind !== "n" && kind !== "d") cells[column] = csvCell(stored);
    else {
      const value = kind === "d" ? stored : (this.printers[Number(style ?? 0)] ?? this.general)(stored, isFormula);
      cells[column] = csvCell(value);
      if (/.[.-]/.test(value)) typed.push(column);
    }
  }

  private refusal({ message }: Error): RowgateError {
    return new RowgateError({ message, place: { file: this.name } });
  }

  /** A program that writes workbooks may leave formulas for a spreadsheet to work out. */
  private uncalculated(sheet: Sheet, cell: string): RowgateError {
    const message = `the formula in ${sheet.name}!${cell} has no saved result`;
    const hint = "Open the workbook in a spreadsheet and save it, or have it written with values.";
    return new RowgateError({ message, hint, place: { file: this.name } });
  }

  private async loadStyles(part: string, from1904: boolean): Promise<void> {
    const patterns = new Map<string | undefined, string>();
    const known = new Map<string, Printer>();
    let section = "";
    const open: Listener["open"] = (tag, attributes) => {
      if (/^(numFmts|cellXfs|cellStyleXfs|dxfs)$/.test(tag)) section = tag;
      if (tag === "numFmt" && section === "numFmts")
        patterns.set(attributes().numFmtId, unescaped(attributes().formatCode));
      if (tag !== "xf" || section !== "cellXfs") return;
      const { numFmtId } = attributes();
      const pattern = patterns.get(numFmtId) ?? builtInFormat(Number(numFmtId));
      const printer = known.get(pattern) ?? printerOf(pattern, from1904);
      known.set(pattern, printer);
      this.printers.push(printer);
    };
    await this.archive.read(part, { open });
  }
}

/** From 0, for a reference such as `AB12`. */
function columnOf(reference: string): number {
  let column = 0;
  for (let i = 0; reference.charCodeAt(i) >= 65; i++) column = column * 26 + (reference.charCodeAt(i) & 31);
  return column - 1;
}

/** The parts that one part leads to. The archive itself is the part with no name. */
async function relationsOf(archive: Archive, from: string) {
  const folder = posix.dirname(from);
  const list = posix.join(folder, "_rels", `${posix.basename(from)}.rels`);
  const relations: { id?: string; kind: string; part: string }[] = [];
  const open: Listener["open"] = (tag, attributes) => {
    if (tag !== "Relationship") return;
    const { Id, Type = "", Target } = attributes();
    relations.push({
      id: Id,
      kind: posix.basename(Type),
      part: posix.resolve("/", folder, unescaped(Target)).slice(1),
    });
  };
  if (archive.has(list)) await archive.read(list, { open });
  return relations;
}
