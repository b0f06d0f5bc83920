import { TOP_BITS } from "../words.ts";
import type { Chunk } from "./chunk.ts";
import { UNDECODABLE } from "./faults.ts";

const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function decodeStrictly(bytes: Uint8Array, start: number, end: number): string | undefined {
  try {
    return strict.decode(bytes.subarray(start, end));
  } catch {
    return undefined;
  }
}

/** It may also look at up to 15 bytes after `end`, which at worst sends a chunk the slow way. */
function isAscii(buffer: ArrayBufferLike, end: number): boolean {
  return (allBitsOf(new Int32Array(buffer, 0, ((end + 15) >> 4) << 2)) & TOP_BITS) === 0;
}

function allBitsOf(words: Int32Array): number {
  let bits = 0;
  for (let i = 0; i < words.length; i += 4) bits |= words[i] | words[i | 1] | words[i | 2] | words[i | 3];
  return bits;
}

/** Faults the records that are not UTF-8, and notes in the store what the kernels may assume of its text. */
export function checkText(chunk: Chunk): void {
  const { store, count } = chunk;
  if (count === 0 || isAscii(store.bytes.buffer, chunk.end[count - 1])) return;
  store.ascii = false;
  const text = decodeStrictly(store.bytes, chunk.start[0], chunk.end[count - 1]);
  store.composed &&= text !== undefined && text === text.normalize();
  if (text !== undefined) return;
  for (let row = 0; row < count; row++) {
    if (decodeStrictly(store.bytes, chunk.start[row], chunk.end[row]) === undefined) chunk.fault[row] = UNDECODABLE;
  }
}

/** Text that keeps each byte that does not decode, as in `M\xE1laga`. */
export function showBytes(bytes: Uint8Array, start: number, end: number): string {
  const binary = Array.from(bytes.subarray(start, end), (byte) => String.fromCharCode(byte)).join("");
  return binary.replace(
    /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g,
    (run, at) => {
      const character = run.length > 1 ? decodeStrictly(bytes, start + at, start + at + run.length) : undefined;
      return character ?? Array.from(run, (byte) => `\\x${byte.charCodeAt(0).toString(16).toUpperCase()}`).join("");
    },
  );
}
