import { type Chunk, NULL } from "../records/chunk.ts";
import type { ColumnType } from "../values/types.ts";
import { withRegisters } from "../vector/registers.ts";
import { copyRows, INVALID, MISSING, PRESENT, Texts, type Vector } from "../vector/vectors.ts";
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
    text.start.set(this.start);
    text.end.set(this.end);
    if (this.options.json) this.emptyNulls();
    for (const row of malformed) text.start[row] = text.end[row] = 0;
    const { state } = text;
    const { count } = chunk;
    state.fill(PRESENT);
    for (const row of untidyRows(text, count)) this.tidy(row);
    for (const row of malformed) state[row] = INVALID;
  }

  private emptyNulls(): void {
    const { kinds } = this;
    const { start, end } = this.text;
    for (let row = 0; row < this.chunk.count; row++) if (kinds[row] >= NULL) start[row] = end[row] = 0;
  }

  private tidy(row: number): void {
    const { text } = this;
    const untrimmed = text.end[row] - text.start[row];
    if (this.options.trim) trimAt(text, row);
    const size = text.end[row] - text.start[row];
    if (size === 0) text.state[row] = MISSING;
    if (size < untrimmed) this.chunk.altered[row] = 1;
  }
}

/** The cells that are empty, or may start or end with white space. */
const untidyRows = withRegisters(({ start, end, rows }) => {
  const loop = (bytes: Uint8Array, count: number) => {
    let listed = 0;
    for (let row = 0; row < count; row++) {
      const first = start[row];
      const last = (end[row] - 1) | 0;
      if (first > last || !isVisibleAscii(bytes[first]) || !isVisibleAscii(bytes[last])) rows[listed++] = row;
    }
    return listed;
  };
  return (given: Texts, count: number) => {
    copyRows(start, given.start, count);
    copyRows(end, given.end, count);
    return rows.subarray(0, loop(given.store.bytes, count));
  };
});
