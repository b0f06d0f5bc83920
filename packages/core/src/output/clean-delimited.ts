import { ByteBuffer, COMMA, LINE_FEED, TAB } from "../bytes.ts";
import type { Inspector } from "../engine/inspector.ts";
import { keptExtras, type Plan } from "../engine/plan.ts";
import type { Format } from "../records/layout.ts";
import { PRESENT, type Texts } from "../vector/vectors.ts";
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
  private readonly cells: Texts[];

  constructor({ columns, extras, derived }: Inspector, plan: Plan, format: Format) {
    const { layout, binding } = plan;
    const fields = [...binding.fields, ...keptExtras(plan).map(({ field }) => field)];
    this.delimiter = delimiterOf(format);
    this.keepsSource =
      "delimiter" in layout &&
      layout.delimiter === this.delimiter &&
      fields.length === layout.names.length &&
      fields.every((field, position) => field === position);
    this.cells = [...columns, ...extras, ...derived].map(({ text }) => text);
    const added = derived.map(({ text }) => text);
    if (added.length === 0) return;
    this.appendRest = (out, row) => {
      out.appendByte(this.delimiter);
      this.appendCells(out, added, row);
    };
  }

  appendWhole(out: ByteBuffer, row: number): void {
    const { length } = out;
    this.appendCells(out, this.cells, row);
    // Most readers skip a blank line, and would lose the row.
    if (out.length === length) out.appendText('""');
  }

  private appendCells(out: ByteBuffer, cells: Texts[], row: number): void {
    const { delimiter } = this;
    for (let i = 0; i < cells.length; i++) {
      const { store, state, start, end } = cells[i];
      if (state[row] === PRESENT) appendCell(out, store, start[row], end[row], delimiter);
      else out.appendByte(delimiter);
    }
    out.length--;
  }
}
