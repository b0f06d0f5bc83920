import { APOSTROPHE, isDigit } from "../bytes.ts";
import { PRESENT, type Texts } from "./vectors.ts";

export const LETTER_CASES = ["lower", "upper", "title"] as const;
export type LetterCase = (typeof LETTER_CASES)[number];

const WORD_START = /(?<![\p{L}\p{M}\p{N}])(?<![\p{L}\p{M}\p{N}]['’])\p{L}/gu;

const IN_UNICODE: Record<LetterCase, (text: string) => string> = {
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  title: (text) => text.toLowerCase().replace(WORD_START, (letter) => letter.toUpperCase()),
};

const CASE_BIT = 0x20;

function isLetter(byte: number): boolean {
  return ((byte | CASE_BIT) - 0x61) >>> 0 < 26;
}

const UNCHANGED = 0;
const CHANGED = 1;
const NOT_ASCII = 2;

/** Writes the recased bytes at `target`, unless it meets one that is not ASCII. */
function recaseAscii(bytes: Uint8Array, start: number, end: number, target: number, first: number, rest: number) {
  let difference = 0;
  let inWord = false;
  for (let i = start; i < end; i++) {
    const byte = bytes[i];
    if (byte >= 0x80) return NOT_ASCII;
    const letter = isLetter(byte);
    const recased: number = letter ? (byte & ~CASE_BIT) | (inWord ? rest : first) : byte;
    bytes[target + i - start] = recased;
    difference |= recased ^ byte;
    inWord = letter || isDigit(byte) || (inWord && byte === APOSTROPHE && bytes[i - 1] !== APOSTROPHE);
  }
  return difference === 0 ? UNCHANGED : CHANGED;
}

/** Changes the letter case of a column in place, and marks in `changed` the rows that it alters. */
export function recase(texts: Texts, letterCase: LetterCase, count: number, changed?: Uint8Array): void {
  const { store, start, end } = texts;
  const first = letterCase === "lower" ? CASE_BIT : 0;
  const rest = letterCase === "upper" ? 0 : CASE_BIT;
  for (let row = 0; row < count; row++) {
    if (texts.state[row] !== PRESENT) continue;
    const size = end[row] - start[row];
    store.reserve(size);
    const result = recaseAscii(store.bytes, start[row], end[row], store.length, first, rest);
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
