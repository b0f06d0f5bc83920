import { OPEN_BRACE } from "../bytes.ts";
import { MOST_ROWS } from "../vector/registers.ts";
import { TextStore } from "../vector/vectors.ts";

// What a cell holds. Delimited text has only the first.
export const TEXT = 0;
export const NUMBER = 1;
export const BOOLEAN = 2;
/** An object or an array, as JSON text. */
export const NESTED = 3;
export const NULL = 4;
export const ABSENT = 5;

const MOST_CELLS = 400_000;

export function capacityFor(columns: number): number {
  return Math.min(MOST_ROWS, Math.ceil(MOST_CELLS / (columns + 1)));
}

/** Some consecutive records, as positions in a store of text. Rows count from 0 in each chunk. */
export class Chunk {
  readonly store = new TextStore();
  count = 0;
  /** Each record's text, without its line end. */
  readonly start: Int32Array;
  readonly end: Int32Array;
  /** How many line ends the scanner had passed before it. */
  readonly line: Int32Array;
  /** 0 for a well-formed record. The cells of any other mean nothing. */
  readonly fault: Int32Array;
  /** Whether its text differs from what clean output would make of it. */
  readonly altered: Uint8Array;
  /** Cells are at `field * capacity + row`, without their quotes and escapes. */
  readonly cellStart: Int32Array;
  readonly cellEnd: Int32Array;
  readonly cellKind: Uint8Array;

  constructor(
    readonly width: number,
    readonly capacity: number,
  ) {
    this.start = new Int32Array(capacity);
    this.end = new Int32Array(capacity);
    this.line = new Int32Array(capacity);
    this.fault = new Int32Array(capacity);
    this.altered = new Uint8Array(capacity);
    this.cellStart = new Int32Array(width * capacity);
    this.cellEnd = new Int32Array(width * capacity);
    this.cellKind = new Uint8Array(width * capacity);
  }

  add(start: number, end: number, line: number, fault: number, altered: boolean): void {
    const row = this.count++;
    this.start[row] = start;
    this.end[row] = end;
    this.line[row] = line;
    this.fault[row] = fault;
    this.altered[row] = altered ? 1 : 0;
  }

  /** Moves a field's cells to another's, in the records that have only the first. */
  moveCells(from: number, to: number): void {
    const { cellKind, cellStart, cellEnd, capacity } = this;
    for (let row = 0; row < this.count; row++) {
      const source = from * capacity + row;
      const target = to * capacity + row;
      if (cellKind[target] !== ABSENT || cellKind[source] === ABSENT) continue;
      cellKind[target] = cellKind[source];
      cellStart[target] = cellStart[source];
      cellEnd[target] = cellEnd[source];
      cellKind[source] = ABSENT;
      this.altered[row] = 1;
    }
  }

  /** Whether a JSON cell has a value, and that is no object. */
  holdsOtherThanObject(field: number, row: number): boolean {
    const slot = field * this.capacity + row;
    const kind = this.cellKind[slot];
    return kind < NULL && !(kind === NESTED && this.store.bytes[this.cellStart[slot]] === OPEN_BRACE);
  }

  /** Empties it, and makes room for this much source text and for the same again unescaped. */
  reset(size: number): void {
    this.count = 0;
    this.store.length = 0;
    this.store.reserve(2 * size + 8);
    this.store.length = size + 1;
    this.store.ascii = this.store.composed = true;
  }
}
