// V8 checks an array's type, length and address on every turn of a loop, unless the array is a constant of the
// function. A loop over several arrays is then three times as fast, and quicker to compile. So the busiest loops work
// as a vector machine does: they copy their operands into these fixed arrays, and their results out again.

import { copyRows, Numbers, statesFor, type Texts } from "./vectors.ts";

/** In a chunk. Not a power of two, or the same row of every field would compete for one line of the cache. */
export const MOST_ROWS = 2000;

const near = new Float64Array(MOST_ROWS);

const REGISTERS = {
  a: new Numbers(MOST_ROWS),
  b: new Numbers(MOST_ROWS),
  result: new Numbers(MOST_ROWS),
  /** What `loadTexts` fills. */
  state: statesFor(MOST_ROWS),
  start: new Int32Array(MOST_ROWS),
  end: new Int32Array(MOST_ROWS),
  truths: statesFor(MOST_ROWS),
  hashes: new Int32Array(MOST_ROWS),
  rows: new Int32Array(MOST_ROWS),
  near,
  nearWords: new Int32Array(near.buffer),
};

export function loadTexts({ state, start, end }: Texts, count: number): void {
  copyRows(REGISTERS.state, state, count);
  copyRows(REGISTERS.start, start, count);
  copyRows(REGISTERS.end, end, count);
}

/**
 * Makes a function to which the registers are constants, as they are not when a bundler has made them globals.
 * What it leaves in them, and so any view of them that it returns, lasts until the next such function is called.
 */
export function withRegisters<Kernel>(make: (registers: typeof REGISTERS) => Kernel): Kernel {
  return make(REGISTERS);
}
