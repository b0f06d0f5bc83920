import { APOSTROPHE, type ByteBuffer, isLineEnd, QUOTE } from "../bytes.ts";
import { copyAroundQuotes, repeated, specialsAmong } from "../words.ts";

/** Writes a cell, quoted if need be, and the separator after it. It copies first, as few cells need quotes. */
export function appendCell(out: ByteBuffer, from: ByteBuffer, start: number, end: number, delimiter: number): void {
  out.reserve(end - start + 1);
  const source = from.view;
  const target = out.view;
  const separators = repeated(delimiter);
  const shift = out.length - start;
  let special = 0;
  for (let i = start; i < end; i = (i + 8) | 0) {
    const first = source.getInt32(i, true);
    const second = source.getInt32((i + 4) | 0, true);
    target.setInt32((i + shift) | 0, first, true);
    target.setInt32((i + shift + 4) | 0, second, true);
    special |= specialsAmong(first, second, separators) & ~(-1 << Math.min((end - i) | 0, 8));
  }
  if (special !== 0 && needsQuotes(from.bytes, start, end, delimiter)) appendQuoted(out, from, start, end, false);
  else out.length += end - start;
  out.view.setUint8(out.length++, delimiter);
}

/** The same, with an apostrophe in front, which makes a spreadsheet take it as text. */
export function appendGuardedCell(out: ByteBuffer, from: ByteBuffer, start: number, end: number, delimiter: number) {
  if (needsQuotes(from.bytes, start, end, delimiter)) appendQuoted(out, from, start, end, true);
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

function appendQuoted(out: ByteBuffer, from: ByteBuffer, start: number, end: number, guarded: boolean): void {
  out.reserve(2 * (end - start) + 4);
  const { bytes } = out;
  bytes[out.length++] = QUOTE;
  if (guarded) bytes[out.length++] = APOSTROPHE;
  out.length = copyAroundQuotes(from.view, start, end, out.view, out.length, true);
  bytes[out.length++] = QUOTE;
}
