// This file imports nothing, which lets the bundler write its constants into the loops that use them.

// The state of a cell. The bits are chosen so that `a | b` is the state of a result computed from a and b.
export const PRESENT = 0;
export const MISSING = 1;
/** Could not be computed, as in a division by zero. */
export const FAILED = MISSING | 2;
/** Not of its column's type. */
export const INVALID = MISSING | 4;

/** One of the four values below for each row. */
export type Truths = Uint8Array;
export const TRUE = 0;
export const UNKNOWN = MISSING;
export const ERROR = FAILED;
export const FALSE = 8;

/** Below 2^53 a double holds every integer, so scaled decimals add, multiply and compare exactly without BigInt. */
export const SAFE = 9_007_199_254_740_991;

/** Room for states or truths, in whole blocks of four words, so that a kernel can work on many at once. */
export function statesFor(capacity: number): Uint8Array {
  return new Uint8Array(new ArrayBuffer((capacity + 15) & ~15), 0, capacity);
}

export function wordsOf(states: Uint8Array): Int32Array {
  return new Int32Array(states.buffer);
}

/** The rows that are not present, or not true. Few are, and both are 0, so it skips sixteen at a time. */
export function rowsSet(states: Uint8Array, count: number): number[] {
  const words = wordsOf(states);
  const rows: number[] = [];
  for (let at = 0; at << 2 < count; at += 4) {
    if ((words[at] | words[at | 1] | words[at | 2] | words[at | 3]) === 0) continue;
    const end = Math.min(count, (at + 4) << 2);
    for (let row = at << 2; row < end; row++) if (states[row] !== 0) rows.push(row);
  }
  return rows;
}

/** The truth of a question about a cell that has no value. */
export function truthWithout(state: number): number {
  return state & FAILED;
}
