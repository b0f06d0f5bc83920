// Writes a segment's rows for a database, and finds the room that their numbers need.

import { ByteBuffer, COMMA, LINE_FEED, MINUS } from "../bytes.ts";
import { DelimitedRows } from "../output/clean-delimited.ts";
import type { RecordReader } from "../records/reader.ts";
import { isNumber } from "../values/types.ts";
import { appendWhole } from "../vector/print.ts";
import { Numbers, PRESENT, powerOfTen } from "../vector/vectors.ts";
import type { Cells } from "./cells.ts";
import type { Width } from "./database.ts";
import type { Disk } from "./disk.ts";
import type { Inspector } from "./inspector.ts";
import { NOTE, ROW_WORDS, SET_ASIDE } from "./ledger.ts";
import type { Plan } from "./plan.ts";
import type { Stretch } from "./survey.ts";
import { fetchVerdicts } from "./verdicts.ts";

export interface Staging extends Stretch {
  firstRow: number;
}

export interface StagedPart {
  text: Uint8Array;
  rows: number;
  longestRow: number;
  /** In the order of clean output. */
  widths: Width[];
}

export class Stager {
  private readonly out = new ByteBuffer();
  private readonly writer: DelimitedRows;
  /** For each row of the chunk. */
  private readonly kept: Uint8Array;

  constructor(
    plan: Plan,
    private readonly disk: Disk,
    private readonly reader: RecordReader,
    private readonly inspector: Inspector,
  ) {
    this.writer = new DelimitedRows(inspector, plan, "csv");
    this.kept = new Uint8Array(reader.chunk.capacity);
  }

  stage({ start, stop, verdicts, firstRow }: Staging): StagedPart {
    const { reader, inspector, out, kept } = this;
    const { chunk } = reader;
    const cells = [...inspector.columns, ...inspector.extras, ...inspector.derived];
    const part = { rows: 0, longestRow: 0, widths: cells.map(() => ({ digits: 0, places: 0, largest: 0 })) };
    const ledger = verdicts && fetchVerdicts(this.disk, verdicts, verdicts.setsAside).ledger;
    out.length = 0;
    reader.seek(start);
    for (let first = 0; reader.read(stop); first += chunk.count) {
      inspector.inspect();
      this.writer.prepare(chunk.count);
      for (let row = 0; row < chunk.count; row++) {
        kept[row] = Number(chunk.fault[row] === 0 && !(ledger && ledger[(first + row) * ROW_WORDS + NOTE] & SET_ASIDE));
        if (kept[row] === 0) continue;
        part.longestRow = Math.max(part.longestRow, this.append(row, firstRow + first + row));
        part.rows++;
      }
      for (const [index, column] of cells.entries()) widen(part.widths[index], column, kept, chunk.count);
    }
    return { ...part, text: out.contents().slice() };
  }

  /** Returns its size. */
  private append(row: number, record: number): number {
    const { out } = this;
    const { length } = out;
    appendWhole(out, record);
    out.appendByte(COMMA);
    this.writer.appendWhole(out, row);
    out.appendByte(LINE_FEED);
    return out.length - length;
  }
}

function widen(width: Width, { type, value, text }: Cells, kept: Uint8Array, count: number): void {
  if (!(value instanceof Numbers) || !(isNumber(type) || type === "timestamp")) return;
  const { bytes } = text.store;
  for (let row = 0; row < count; row++) {
    if (kept[row] === 0 || text.state[row] !== PRESENT) continue;
    const places = value.scale[row];
    const marks = Number(bytes[text.start[row]] === MINUS) + Number(places > 0);
    width.places = Math.max(width.places, places);
    width.digits = Math.max(width.digits, text.end[row] - text.start[row] - marks - places);
    width.largest = Math.max(width.largest, Math.abs(value.units[row]) / powerOfTen(places));
  }
}
