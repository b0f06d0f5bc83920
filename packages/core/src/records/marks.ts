// A bit for each byte of one text at a time, set at a separator, a quote and a control character.

import { repeated, specialsAmong, TOP_BITS } from "../words.ts";

export const MOST_MARKED = 2 ** 23;

function marksIn(pairs: Uint16Array, view: DataView) {
  /** It has no branch that depends on the text, so the CPU never guesses one wrong. Returns every bit that it met. */
  const markWords = (words: Int32Array, repeatedSeparator: number, count: number) => {
    const separators = repeatedSeparator | 0;
    let bits = 0;
    for (let pair = 0; pair < count; pair++) {
      const a = words[pair << 2];
      const b = words[(pair << 2) | 1];
      const c = words[(pair << 2) | 2];
      const d = words[(pair << 2) | 3];
      pairs[pair] = specialsAmong(a, b, separators) | (specialsAmong(c, d, separators) << 8);
      bits |= a | b | c | d;
    }
    return bits;
  };
  return {
    /** Marks the text up to and including `last`, and up to 15 bytes more. Says whether all of that is ASCII. */
    mark(text: ArrayBufferLike, last: number, separator: number): boolean {
      const count = (last >> 4) + 1;
      return (markWords(new Int32Array(text, 0, count << 2), repeated(separator), count) & TOP_BITS) === 0;
    },
    /** The first marked byte from `from`. There must be one. */
    nextMark(from: number): number {
      // A word that starts at any mark holds at least 25.
      for (let at = from; ; at = (at + 25) | 0) {
        const ahead = view.getInt32(at >> 3, true) >> (at & 7);
        if (ahead !== 0) return (at + 31 - Math.clz32(ahead & -ahead)) | 0;
      }
    },
  };
}

// They are constants of those functions, as the registers are of others. Only the part in use takes memory.
const bits = new ArrayBuffer(MOST_MARKED / 8 + 8);
export const { mark, nextMark } = marksIn(new Uint16Array(bits), new DataView(bits));
