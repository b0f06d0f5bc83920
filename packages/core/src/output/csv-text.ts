import { APOSTROPHE, type ByteBuffer, isLineEnd, QUOTE } from "../bytes.ts";
import { firstBytes, repeated, specialInCsv } from "../words.ts";

/** Writes a cell, quoted if need be, and the separator after it. It copies first, as few cells need quotes. */
export function appendCell(out: ByteBuffer, from: ByteBuffer, start: number, end: number, delimiter: number): void {
  out.reserve(end - start + 1);
  const source = from.view;
  const target = out.view;
  const separators = repeated(delimiter);
  const shift = out.length - start;
  let special = 0;
  let i = start;
  for (; i + 4 <= end; i += 4) {
    const word = source.getInt32(i, true);
    target.setInt32(i + shift, word, true);
    special |= specialInCsv(word, separators);
  }
  const last = source.getInt32(i, true);
  target.setInt32(i + shift, last, true);
  special |= firstBytes(specialInCsv(last, separators), end - i);
  if (special !== 0 && needsQuotes(from.bytes, start, end, delimiter)) appendQuoted(out, from.bytes, start, end, false);
  else out.length += end - start;
  out.bytes[out.length++] = delimiter;
}

/** The same, with an apostrophe in front, which makes a spreadsheet take it as text. */
export function appendGuardedCell(out: ByteBuffer, from: ByteBuffer, start: number, end: number, delimiter: number) {
  if (needsQuotes(from.bytes, start, end, delimiter)) appendQuoted(out, from.bytes, start, end, true);
  else {
    out.appendByte(APOSTROPHE);
    out.appendRange(from, start, end);
  }
  out.appendByte(delimiter);
}

function needsQuotes(bytes: Uint8Array, start: number, end: number, delimiter: number): boolean {
  for (let i = start; i < end; i++)
    if (bytes[i] === delimiter || bytes[i] === QUOTE || isLineEnd(bytes[i])) return true;
  return false;
}

function appendQuoted(out: ByteBuffer, from: Uint8Array, start: number, end: number, guarded: boolean): void {
  out.reserve(2 * (end - start) + 4);
  const { bytes } = out;
  let at = out.length;
  bytes[at++] = QUOTE;
  if (guarded) bytes[at++] = APOSTROPHE;
  for (let i = start; i < end; i++) {
    bytes[at++] = from[i];
    if (from[i] === QUOTE) bytes[at++] = QUOTE;
  }
  bytes[at++] = QUOTE;
  out.length = at;
}
