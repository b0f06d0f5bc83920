import { ByteBuffer, COMMA, LINE_FEED, TAB } from "../bytes.ts";
import type { Cells } from "../engine/cells.ts";
import type { Inspector } from "../engine/inspector.ts";
import { keptExtras, type Plan } from "../engine/plan.ts";
import type { Format } from "../records/layout.ts";
import { isText } from "../values/types.ts";
import { rowsSet } from "../vector/vectors.ts";
import type { RowWriter } from "./clean.ts";
import { appendCell } from "./csv-text.ts";

function delimiterOf(format: Format): number {
  return format === "tsv" ? TAB : COMMA;
}

export function headerOf(plan: Plan, format: Format): Uint8Array {
  const [out, name] = [new ByteBuffer(), new ByteBuffer()];
  for (const column of [...plan.contract.columns, ...keptExtras(plan), ...plan.contract.derived]) {
    name.length = 0;
    name.appendText(column.name);
    appendCell(out, name, 0, name.length, delimiterOf(format));
  }
  out.bytes[out.length - 1] = LINE_FEED;
  return out.contents();
}

export class DelimitedRows implements RowWriter {
  readonly keepsSource: boolean;
  readonly appendRest: RowWriter["appendRest"];
  private readonly delimiter: number;
  private readonly cells: Cells[];
  private readonly store: ByteBuffer;
  /** For each column, one array being quicker than many: whether it is text, each row's start, and each row's end. */
  private readonly ranges: Int32Array;
  private readonly capacity: number;

  constructor({ chunk, columns, extras, derived }: Inspector, plan: Plan, format: Format) {
    const { layout, binding } = plan;
    const fields = [...binding.fields, ...keptExtras(plan).map(({ field }) => field)];
    this.delimiter = delimiterOf(format);
    this.keepsSource =
      "delimiter" in layout &&
      layout.delimiter === this.delimiter &&
      fields.length === layout.names.length &&
      fields.every((field, position) => field === position);
    this.cells = [...columns, ...extras, ...derived];
    [this.store, this.capacity] = [chunk.store, chunk.capacity];
    this.ranges = new Int32Array(this.cells.length * (2 * chunk.capacity + 1));
    this.appendRest =
      derived.length === 0
        ? undefined
        : (out, row) => {
            out.appendByte(this.delimiter);
            this.appendCells(out, fields.length, row);
          };
  }

  prepare(count: number): void {
    const { ranges, capacity } = this;
    let at = 0;
    for (const { type, text } of this.cells) {
      ranges[at++] = Number(isText(type));
      ranges.set(text.start.subarray(0, count), at);
      ranges.set(text.end.subarray(0, count), at + capacity);
      for (const row of rowsSet(text.state, count)) ranges[at + row] = ranges[at + capacity + row] = 0;
      at += 2 * capacity;
    }
  }

  appendWhole(out: ByteBuffer, row: number): void {
    const { length } = out;
    this.appendCells(out, 0, row);
    // Most readers skip a blank line, and would lose the row.
    if (out.length === length) out.appendText('""');
  }

  private appendCells(out: ByteBuffer, firstColumn: number, row: number): void {
    const { ranges, capacity, delimiter, store } = this;
    const stride = 2 * capacity + 1;
    for (let at = firstColumn * stride; at < ranges.length; at = (at + stride) | 0) {
      const start = ranges[(at + 1 + row) | 0];
      const end = ranges[(at + 1 + row + capacity) | 0];
      if (ranges[at] === 1) appendCell(out, store, start, end, delimiter);
      else {
        out.appendRange(store, start, end);
        out.view.setUint8(out.length++, delimiter);
      }
    }
    out.length--;
  }
}
