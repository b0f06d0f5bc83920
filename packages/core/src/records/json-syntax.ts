// JSON's grammar over bytes. Each function returns the position after what it read, or `BROKEN`.
// None passes a line feed at `limit`.

import {
  BACKSLASH,
  type ByteBuffer,
  CARRIAGE_RETURN,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DIGIT_ZERO,
  encode,
  isDigit,
  isLineEnd,
  LINE_FEED,
  MINUS,
  OPEN_BRACE,
  OPEN_BRACKET,
  PLUS,
  POINT,
  QUOTE,
  SPACE,
  TAB,
} from "../bytes.ts";
import { LIMITS } from "../limits.ts";
import { controls, firstMatch, specialInJson } from "../words.ts";
import { BOOLEAN, NESTED, NULL, NUMBER, TEXT } from "./chunk.ts";
import { tooDeep } from "./faults.ts";

export const BROKEN = -2;

/** The next quote, backslash or control character. */
export function findInString(view: DataView, from: number): number {
  for (let i = from; ; i += 4) {
    const matches = specialInJson(view.getInt32(i, true));
    if (matches !== 0) return i + firstMatch(matches);
  }
}

export function findLineEndByWords({ bytes, view }: ByteBuffer, from: number): number {
  for (let i = from; ; ) {
    const matches = controls(view.getInt32(i, true));
    i += matches === 0 ? 4 : firstMatch(matches);
    if (matches !== 0 && isLineEnd(bytes[i])) return i;
    if (matches !== 0) i++;
  }
}

export function isJsonSpace(byte: number): boolean {
  return byte === SPACE || byte === LINE_FEED || byte === CARRIAGE_RETURN || byte === TAB;
}

export function skipJsonSpace(bytes: Uint8Array, from: number, limit: number): number {
  let i = from;
  while (bytes[i] <= SPACE && i < limit && isJsonSpace(bytes[i])) i++;
  return i;
}

const [LETTER_U, LETTER_T, LETTER_F, LETTER_N, LETTER_E] = encode("utfne");
const ESCAPED = new Uint8Array(256);
for (const [letter, byte] of ['""', "\\\\", "//", "b\b", "f\f", "n\n", "r\r", "t\t"].map(encode))
  ESCAPED[letter] = byte;

/** The UTF-16 unit of the escape `\uXXXX` at `at`, or a negative number. */
function unitAt(bytes: Uint8Array, at: number): number {
  if (bytes[at] !== BACKSLASH || bytes[at + 1] !== LETTER_U) return -1;
  let unit = 0;
  for (let i = at + 2; i < at + 6; i++) {
    const letter = (bytes[i] | 0x20) - 0x61;
    if (!isDigit(bytes[i]) && letter >>> 0 >= 6) return -1;
    unit = (unit << 4) | (isDigit(bytes[i]) ? bytes[i] - DIGIT_ZERO : letter + 10);
  }
  return unit;
}

/** The code point of the escape or pair of escapes at `at`. Half a pair is no text, and is negative too. */
function codePointAt(bytes: Uint8Array, at: number): number {
  const unit = unitAt(bytes, at);
  if (unit >> 11 !== 0x1b) return unit;
  const low = unit < 0xdc00 ? unitAt(bytes, at + 6) : -1;
  return low >> 10 === 0x37 ? 0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff) : -1;
}

/** `from` is inside the string. */
export function skipString({ bytes, view }: ByteBuffer, from: number): number {
  for (let i = findInString(view, from); ; i = findInString(view, i)) {
    if (bytes[i] !== BACKSLASH) return bytes[i] === QUOTE ? i + 1 : BROKEN;
    const point = ESCAPED[bytes[i + 1]] ? 0 : codePointAt(bytes, i);
    if (point < 0) return BROKEN;
    i += bytes[i + 1] !== LETTER_U ? 2 : point > 0xffff ? 12 : 6;
  }
}

/** Appends the text of a valid string, for which there must be room, and returns its highest escaped code point. */
export function unescapeString(store: ByteBuffer, start: number, end: number): number {
  const { bytes } = store;
  let to = store.length;
  let highest = 0;
  for (let i = start; i < end; ) {
    if (bytes[i] !== BACKSLASH) bytes[to++] = bytes[i++];
    else if (bytes[i + 1] !== LETTER_U) {
      bytes[to++] = ESCAPED[bytes[i + 1]];
      i += 2;
    } else {
      const point = codePointAt(bytes, i);
      const following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
      bytes[to++] = following === 0 ? point : (0xff80 >> following) | (point >> (6 * following));
      for (let left = following - 1; left >= 0; left--) bytes[to++] = 0x80 | ((point >> (6 * left)) & 0x3f);
      highest = Math.max(highest, point);
      i += point > 0xffff ? 12 : 6;
    }
  }
  store.length = to;
  return highest;
}

function skipDigits(bytes: Uint8Array, from: number): number {
  let i = from;
  while (isDigit(bytes[i])) i++;
  return i > from ? i : BROKEN;
}

export function skipNumber(bytes: Uint8Array, at: number): number {
  const first = bytes[at] === MINUS ? at + 1 : at;
  let i = bytes[first] === DIGIT_ZERO ? first + 1 : skipDigits(bytes, first);
  if (i > 0 && bytes[i] === POINT) i = skipDigits(bytes, i + 1);
  if (i < 0 || (bytes[i] | 0x20) !== LETTER_E) return i;
  return skipDigits(bytes, bytes[i + 1] === PLUS || bytes[i + 1] === MINUS ? i + 2 : i + 1);
}

const [TRUE_WORD, ALSE_WORD, NULL_WORD] = new Int32Array(encode("truealsenull").slice().buffer);

export function kindAt(bytes: Uint8Array, at: number): number {
  const byte = bytes[at];
  if (byte === QUOTE) return TEXT;
  if (byte === OPEN_BRACE || byte === OPEN_BRACKET) return NESTED;
  return byte === LETTER_N ? NULL : byte === LETTER_T || byte === LETTER_F ? BOOLEAN : NUMBER;
}

/** `depth` counts the objects and arrays around the value. */
export function skipValue(store: ByteBuffer, at: number, limit: number, depth: number): number {
  const { bytes, view } = store;
  switch (kindAt(bytes, at)) {
    case TEXT:
      return skipString(store, at + 1);
    case NUMBER:
      return skipNumber(bytes, at);
    case NESTED:
      return skipNested(store, at, limit, depth + 1);
    default: {
      if (bytes[at] === LETTER_F) return view.getInt32(at + 1, true) === ALSE_WORD ? at + 5 : BROKEN;
      const word = view.getInt32(at, true);
      return word === TRUE_WORD || word === NULL_WORD ? at + 4 : BROKEN;
    }
  }
}

/** From the end of a key to the start of its value. */
export function skipColon(bytes: Uint8Array, from: number, limit: number): number {
  const colon = from < 0 ? BROKEN : skipJsonSpace(bytes, from, limit);
  return colon >= 0 && bytes[colon] === COLON ? skipJsonSpace(bytes, colon + 1, limit) : BROKEN;
}

function skipNested(store: ByteBuffer, at: number, limit: number, depth: number): number {
  if (depth > LIMITS.jsonDepth) throw tooDeep();
  const { bytes } = store;
  const closing = bytes[at] === OPEN_BRACE ? CLOSE_BRACE : CLOSE_BRACKET;
  let i = skipJsonSpace(bytes, at + 1, limit);
  if (bytes[i] === closing) return i + 1;
  for (; ; i = skipJsonSpace(bytes, i + 1, limit)) {
    if (closing === CLOSE_BRACE) i = bytes[i] === QUOTE ? skipColon(bytes, skipString(store, i + 1), limit) : BROKEN;
    if (i >= 0) i = skipValue(store, i, limit, depth);
    if (i < 0) return BROKEN;
    i = skipJsonSpace(bytes, i, limit);
    if (bytes[i] !== COMMA) return bytes[i] === closing ? i + 1 : BROKEN;
  }
}
