import { bytesOf, TOP_BITS } from "../words.ts";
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

function allBitsOf(words: Int32Array): number {
  let bits = 0;
  for (let i = 0; i < words.length; i += 4) bits |= words[i] | words[i | 1] | words[i | 2] | words[i | 3];
  return bits;
}

/**
 * Keeps the last word, the words that are not ASCII, and the word before each, whose last letter may take an accent.
 * That is less to decode, and it is UTF-8, and is composed, just if the whole is. Returns how many it kept.
 */
function keepUnusual(words: Int32Array, out: Int32Array): number {
  let kept = 0;
  let previous = 0;
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    out[kept] = previous;
    kept += 1 - (Math.clz32((previous | word) & TOP_BITS) >> 5);
    previous = word;
  }
  out[kept] = previous;
  return kept + 1;
}

/** Faults the records that are not UTF-8, and notes in the store what the kernels may assume of its text. */
export function checkText(chunk: Chunk): void {
  const { store, count } = chunk;
  const end = count === 0 ? 0 : chunk.end[count - 1];
  // It may also look at up to 15 bytes after the end, which at worst sends a chunk the slow way.
  if ((allBitsOf(new Int32Array(store.bytes.buffer, 0, ((end + 15) >> 4) << 2)) & TOP_BITS) === 0) return;
  store.ascii = false;
  const unusual = new Int32Array((end >> 2) + 2);
  const kept = keepUnusual(new Int32Array(store.bytes.buffer, 0, (end + 3) >> 2), unusual);
  const text = decodeStrictly(bytesOf(unusual), 0, 4 * kept - (-end & 3));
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
