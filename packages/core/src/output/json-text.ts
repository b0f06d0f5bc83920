import { BACKSLASH, type ByteBuffer, decode, isLineEnd, QUOTE, SPACE } from "../bytes.ts";

export function appendJsonString(out: ByteBuffer, from: ByteBuffer, start: number, end: number): void {
  out.reserve(end - start + 2);
  const { bytes } = out;
  const source = from.bytes;
  let at = out.length;
  bytes[at++] = QUOTE;
  for (let i = start; i < end; i++) {
    const byte = source[i];
    if (byte === QUOTE || byte === BACKSLASH || byte < SPACE) {
      out.appendText(JSON.stringify(decode(source, start, end)));
      return;
    }
    bytes[at++] = byte;
  }
  bytes[at++] = QUOTE;
  out.length = at;
}

/** Copies valid JSON onto one line. A line end in it is never inside a string, so it goes with its indent. */
export function appendJsonValue(out: ByteBuffer, from: ByteBuffer, start: number, end: number): void {
  out.reserve(end - start);
  const { bytes } = out;
  const source = from.bytes;
  let at = out.length;
  for (let i = start, indenting = false; i < end; i++) {
    indenting = isLineEnd(source[i]) || (indenting && source[i] <= SPACE);
    if (!indenting) bytes[at++] = source[i];
  }
  out.length = at;
}
