import { type Chunk, NULL } from "../records/chunk.ts";
import type { ColumnType } from "../values/types.ts";
import { INVALID, MISSING, PRESENT, Texts, type Vector } from "../vector/vectors.ts";
import { isVisibleAscii, trimAt } from "../vector/white-space.ts";

/** One column of a chunk's clean rows. */
export interface Cells {
  name: string;
  type: ColumnType;
  /** As clean output writes it. Its state is the cell's, and is `INVALID` throughout a malformed record. */
  text: Texts;
  value: Vector;
}

/** A field of the source as text, which is all that an extra column ever is. */
export class FieldCells implements Cells {
  readonly type = "string";
  readonly text: Texts;
  readonly value: Texts;
  readonly kinds: Uint8Array;
  private readonly start: Int32Array;
  private readonly end: Int32Array;

  constructor(
    private readonly chunk: Chunk,
    field: number,
    readonly name: string,
    private readonly options: { json: boolean; trim: boolean },
  ) {
    const [from, to] = [field * chunk.capacity, (field + 1) * chunk.capacity];
    this.value = this.text = new Texts(chunk.store, chunk.capacity);
    this.kinds = chunk.cellKind.subarray(from, to);
    this.start = chunk.cellStart.subarray(from, to);
    this.end = chunk.cellEnd.subarray(from, to);
  }

  read(malformed: Int32Array): void {
    const { chunk, text } = this;
    if (this.options.json) this.emptyNulls();
    for (const row of malformed) this.start[row] = this.end[row] = 0;
    text.start.set(this.start);
    text.end.set(this.end);
    const { start, end, state } = text;
    const { bytes } = chunk.store;
    state.fill(PRESENT);
    for (let row = 0, count = chunk.count; row < count; row++) {
      const from = start[row];
      const to = end[row];
      if (from === to || !isVisibleAscii(bytes[from]) || !isVisibleAscii(bytes[to - 1])) this.tidy(row);
    }
    for (const row of malformed) state[row] = INVALID;
  }

  private emptyNulls(): void {
    const { kinds, start, end } = this;
    for (let row = 0; row < this.chunk.count; row++) if (kinds[row] >= NULL) start[row] = end[row] = 0;
  }

  private tidy(row: number): void {
    const { text } = this;
    if (this.options.trim) trimAt(text, row);
    const size = text.end[row] - text.start[row];
    if (size === 0) text.state[row] = MISSING;
    if (size < this.end[row] - this.start[row]) this.chunk.altered[row] = 1;
  }
}
