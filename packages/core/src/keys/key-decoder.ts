import { decode } from "../bytes.ts";
import type { Value } from "../contract/model.ts";
import { type ColumnType, isText } from "../values/types.ts";
import { MISSING_PART, WIDE_PART } from "./offsets.ts";

/** Where the next part of a key starts. */
export function pastPart(words: Int32Array, at: number, type: ColumnType): number {
  if (words[at] === MISSING_PART) return at + 1;
  if (isText(type)) return at + (words[at] >> 2) + 2;
  return words[at] === WIDE_PART ? words.indexOf(WIDE_PART, at + 2) + 1 : at + 3;
}

/** A number has lost its trailing zeros. */
export function decodePart(words: Int32Array, at: number, type: ColumnType): Value | undefined {
  if (words[at] === MISSING_PART) return undefined;
  if (isText(type)) return decode(new Uint8Array(words.buffer, words.byteOffset + 4 * (at + 1), words[at]));
  if (words[at] !== WIDE_PART)
    return { units: BigInt(words[at + 2] * 2 ** 32 + (words[at + 1] >>> 0)), scale: words[at] };
  const digits = words.subarray(at + 2, pastPart(words, at, type) - 1);
  const size = digits.reduceRight((higher, digit) => (higher << 30n) | BigInt(digit), 0n);
  return words[at + 1] < 0 ? { units: -size, scale: ~words[at + 1] } : { units: size, scale: words[at + 1] };
}
