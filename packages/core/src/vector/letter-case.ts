import { apostrophes, asciiBetween, firstBytes, TOP_BITS } from "../words.ts";
import { PRESENT, type Texts } from "./vectors.ts";

export const LETTER_CASES = ["lower", "upper", "title"] as const;
export type LetterCase = (typeof LETTER_CASES)[number];

const WORD_START = /(?<![\p{L}\p{M}\p{N}])(?<![\p{L}\p{M}\p{N}]['’])\p{L}/gu;

const IN_UNICODE: Record<LetterCase, (text: string) => string> = {
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  title: (text) => text.toLowerCase().replace(WORD_START, (letter) => letter.toUpperCase()),
};

const UNCHANGED = 0;
const CHANGED = 1;
const NOT_SIMPLE = 2;

/**
 * Writes the recased bytes at `target`, four at a time, unless one is not ASCII or is an apostrophe in a title.
 * `first` and `rest` are all ones where a word's first letter, or its others, are to be small.
 */
function recaseAscii(view: DataView, start: number, end: number, target: number, first: number, rest: number): number {
  let difference = 0;
  let carried = 0;
  for (let i = start; i < end; i += 4) {
    const word = i + 4 <= end ? view.getInt32(i, true) : firstBytes(view.getInt32(i, true), end - i);
    if ((word & TOP_BITS) !== 0 || (first !== rest && apostrophes(word) !== 0)) return NOT_SIMPLE;
    const letters = asciiBetween(word | 0x20202020, 0x61, 0x7a);
    const inWord = letters | asciiBetween(word, 0x30, 0x39);
    const follows = (inWord << 8) | carried;
    const small = letters & ((follows & rest) | (~follows & first));
    // Two places below a byte's top bit is the one that makes a letter small.
    const recased = (word & ~(letters >>> 2)) | (small >>> 2);
    view.setInt32(target + i - start, recased, true);
    difference |= recased ^ word;
    carried = inWord >>> 24;
  }
  return difference === 0 ? UNCHANGED : CHANGED;
}

/** Changes the letter case of a column in place, and marks in `changed` the rows that it alters. */
export function recase(texts: Texts, letterCase: LetterCase, count: number, changed?: Uint8Array): void {
  const { store, start, end } = texts;
  const first = letterCase === "lower" ? -1 : 0;
  const rest = letterCase === "upper" ? 0 : -1;
  for (let row = 0; row < count; row++) {
    if (texts.state[row] !== PRESENT) continue;
    const size = end[row] - start[row];
    store.reserve(size);
    const result = recaseAscii(store.view, start[row], end[row], store.length, first, rest);
    if (result === UNCHANGED) continue;
    if (changed) changed[row] = 1;
    if (result === CHANGED) {
      start[row] = store.length;
      store.length += size;
      end[row] = store.length;
    } else {
      const recased = IN_UNICODE[letterCase](texts.get(row));
      if (store.composed && recased !== recased.normalize()) store.composed = false;
      texts.set(row, recased);
    }
  }
}
