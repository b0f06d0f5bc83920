import { repeated, specialsAmong, TOP_BITS } from "../words.ts";

/** A word of marks that starts at any byte holds at least this many. */
export const MARKS_A_WORD = 25;

/** A bit for each byte of a text, set at a quote, at a control character and at one other byte that is chosen. */
export class Marks {
  /** The bit of byte `i` is `i & 7` of byte `i >> 3`. */
  view = new DataView(new ArrayBuffer(0));
  private readonly chosen: number;

  constructor(chosen: number) {
    this.chosen = repeated(chosen);
  }

  /** Marks the text up to and including `last`, and up to 15 bytes more. Says whether all of that is ASCII. */
  mark(text: ArrayBufferLike, last: number): boolean {
    const pairs = (last >> 4) + 1;
    if (this.view.byteLength < 2 * pairs + 4) this.view = new DataView(new ArrayBuffer(4 * pairs + 4));
    const bits = markWords(new Int32Array(text, 0, pairs << 2), new Uint16Array(this.view.buffer), this.chosen, pairs);
    return (bits & TOP_BITS) === 0;
  }
}

/** The marks from byte `at` on, the first in the lowest bit. */
export function marksFrom(marks: DataView, at: number): number {
  return marks.getInt32(at >> 3, true) >> (at & 7);
}

/** There must be one. */
export function firstMark(marks: number): number {
  return 31 - Math.clz32(marks & -marks);
}

/** It has no branch that depends on the text, so the CPU never guesses one wrong. Returns every bit that it met. */
function markWords(words: Int32Array, out: Uint16Array, repeatedByte: number, pairs: number): number {
  const chosen = repeatedByte | 0;
  let bits = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const a = words[pair << 2];
    const b = words[(pair << 2) | 1];
    const c = words[(pair << 2) | 2];
    const d = words[(pair << 2) | 3];
    out[pair] = specialsAmong(a, b, chosen) | (specialsAmong(c, d, chosen) << 8);
    bits |= a | b | c | d;
  }
  return bits;
}
