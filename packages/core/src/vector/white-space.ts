import { SPACE } from "../bytes.ts";
import { PRESENT, type Texts } from "./vectors.ts";

/** The size in bytes of the white space character at `at`, or 0. Unicode's White_Space, and a stray byte order mark. */
export function spaceAt(bytes: Uint8Array, at: number): number {
  const byte = bytes[at];
  if (byte < 0x80) return byte === SPACE || (byte >= 0x09 && byte <= 0x0d) ? 1 : 0;
  if (byte === 0xc2) return bytes[at + 1] === 0xa0 || bytes[at + 1] === 0x85 ? 2 : 0;
  if ((byte & 0xf0) !== 0xe0) return 0;
  const point = ((byte & 0x0f) << 12) | ((bytes[at + 1] & 0x3f) << 6) | (bytes[at + 2] & 0x3f);
  return (point >= 0x2000 && point <= 0x200a) || WIDE_SPACES.includes(point) ? 3 : 0;
}

const WIDE_SPACES = [0x1680, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000, 0xfeff];

export function isVisibleAscii(byte: number): boolean {
  return (byte - 0x21) >>> 0 < 0x5f;
}

/** Whether white space may start with this byte. */
export function mayBeSpace(byte: number): boolean {
  return byte <= SPACE || byte === 0xc2 || (byte >= 0xe1 && byte <= 0xe3) || byte === 0xef;
}

export function skipSpace(bytes: Uint8Array, start: number, end: number): number {
  let i = start;
  for (let size = spaceAt(bytes, i); size > 0 && i + size <= end; size = spaceAt(bytes, i)) i += size;
  return i;
}

export function skipSpaceBack(bytes: Uint8Array, start: number, end: number): number {
  let i = end;
  while (i > start) {
    let last = i - 1;
    while (last > start && (bytes[last] & 0xc0) === 0x80) last--;
    if (spaceAt(bytes, last) !== i - last) break;
    i = last;
  }
  return i;
}

export function trimAt({ store, start, end }: Texts, row: number): void {
  start[row] = skipSpace(store.bytes, start[row], end[row]);
  end[row] = skipSpaceBack(store.bytes, start[row], end[row]);
}

export function trim(texts: Texts, count: number): void {
  for (let row = 0; row < count; row++) if (texts.state[row] === PRESENT) trimAt(texts, row);
}
