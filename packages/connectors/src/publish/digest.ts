// Sums up some columns of a table in one pass, such that the same rows in any order give the same digest.

import { setImmediate } from "node:timers/promises";
import type { Totals } from "@rowgate/core";
import { RecordReader } from "@rowgate/core/records";
import { type ColumnType, type Decimal, decimal, isNumber } from "@rowgate/core/values";
import type { CsvFile } from "./target.ts";

export interface Digest extends Totals {
  /** Each row's 64-bit hash of all the columns, added up. So a value cannot move to another key unseen. */
  hash: string;
}

export interface Digested {
  field: number;
  type: ColumnType;
  isSummed: boolean;
}

const [PLUS, MINUS, POINT, ZERO, COLON, LETTER_T, LETTER_Z] = Buffer.from("+-.0:TZ");
const CHUNK_BYTES = 128 * 1024;
const DATE_LENGTH = "2026-01-31".length;
/** On each side of the point. */
const MOST_DIGITS = 40;

/** Nothing, if a record is malformed or an amount is not a plain number. */
export async function digestOf({ disk, file, layout }: CsvFile, columns: Digested[]): Promise<Digest | undefined> {
  const reader = new RecordReader(disk, file, layout, CHUNK_BYTES, layout.names.length);
  const { chunk } = reader;
  const hashes = new RowHashes(chunk.capacity);
  const sums = columns.map(({ isSummed }) => (isSummed ? new DigitSums() : undefined));
  let rows = 0;
  for (reader.seek(layout.start); reader.read(layout.end); await setImmediate()) {
    const { count, capacity, store } = chunk;
    if (chunk.fault.subarray(0, count).some(Boolean)) return undefined;
    for (const [index, { field, type }] of columns.entries()) {
      const [starts, ends] = [chunk.cellStart, chunk.cellEnd].map((all) =>
        all.subarray(field * capacity, field * capacity + count),
      );
      if (sums[index]?.add(store.bytes, starts, ends) === false) return undefined;
      if (type === "timestamp") respellTimes(store.bytes, starts, ends);
      if (type === "timestamp" || isNumber(type)) dropLastZeros(store.bytes, starts, ends);
      hashes.mix(store.bytes, starts, ends);
    }
    hashes.endRows(count);
    rows += count;
  }
  return { rows, sums: sums.flatMap((sum) => sum?.total() ?? []), hash: hashes.total() };
}

/** A time in UTC gets a `T` and loses its `Z`, `+00` or `+00:00`. One in another zone stays as it is. */
function respellTimes(bytes: Uint8Array, starts: Int32Array, ends: Int32Array): void {
  for (let row = 0; row < starts.length; row++) {
    const end = ends[row];
    if (end - starts[row] <= DATE_LENGTH) continue;
    bytes[starts[row] + DATE_LENGTH] = LETTER_T;
    if (bytes[end - 1] === LETTER_Z) ends[row] -= 1;
    else if (isZeroPart(bytes, end - 3, PLUS)) ends[row] -= 3;
    else if (isZeroPart(bytes, end - 6, PLUS) && isZeroPart(bytes, end - 3, COLON)) ends[row] -= 6;
  }
}

function isZeroPart(bytes: Uint8Array, at: number, mark: number): boolean {
  return bytes[at] === mark && bytes[at + 1] === ZERO && bytes[at + 2] === ZERO;
}

/** `10.50` is `10.5`, and `3.0` is `3`. */
function dropLastZeros(bytes: Uint8Array, starts: Int32Array, ends: Int32Array): void {
  for (let row = 0; row < starts.length; row++) {
    let end = ends[row];
    let point = end - 1;
    while (point > starts[row] && isDigit(bytes[point])) point--;
    if (point < starts[row] || bytes[point] !== POINT) continue;
    while (bytes[end - 1] === ZERO) end--;
    ends[row] = end === point + 1 ? point : end;
  }
}

function isDigit(byte: number): boolean {
  return (byte - ZERO) >>> 0 < 10;
}

/** Adds each decimal place by itself and carries only at the end, which is exact with no BigInt for a row. */
class DigitSums {
  /** From the least place to the greatest. */
  private readonly places = new Float64Array(2 * MOST_DIGITS);
  private scale = 0;

  /** Says whether all were plain numbers. */
  add(bytes: Uint8Array, starts: Int32Array, ends: Int32Array): boolean {
    const { places } = this;
    for (let row = 0; row < starts.length; row++) {
      const end = ends[row];
      const sign = starts[row] < end && bytes[starts[row]] === MINUS ? -1 : 1;
      const start = sign < 0 ? starts[row] + 1 : starts[row];
      let point = start;
      while (point < end && bytes[point] !== POINT) point++;
      this.scale = Math.max(this.scale, end - point - 1);
      if (Math.max(point - start, this.scale) > MOST_DIGITS) return false;
      for (let at = start, place = MOST_DIGITS + point - start; at < end; at++) {
        if (at === point) continue;
        if (!isDigit(bytes[at])) return false;
        places[--place] += sign * (bytes[at] - ZERO);
      }
    }
    return true;
  }

  total(): Decimal {
    const units = this.places.reduceRight((greater, sum) => greater * 10n + BigInt(sum), 0n);
    return decimal.round({ units, scale: MOST_DIGITS }, this.scale);
  }
}

/** Two lanes of 32 bits for each row of a chunk, and their sums over all the rows so far. */
class RowHashes {
  private readonly lanes: Int32Array;
  private readonly sums = new Uint32Array(2);

  constructor(rows: number) {
    this.lanes = new Int32Array(2 * rows);
  }

  mix(bytes: Uint8Array, starts: Int32Array, ends: Int32Array): void {
    const { lanes } = this;
    for (let row = 0; row < starts.length; row++) {
      const end = ends[row];
      // The length keeps `ab`, `c` from `a`, `bc`, and is inverted so that an empty cell counts too.
      let low = scatter(lanes[2 * row] ^ ~(end - starts[row]));
      let high = scatter(lanes[2 * row + 1] + low);
      for (let at = starts[row]; at < end; at++) {
        low = Math.imul(low ^ bytes[at], 0x9e3779b1);
        high = Math.imul(high ^ bytes[at], 0x5f356495);
        high ^= high >>> 15;
      }
      lanes[2 * row] = low;
      lanes[2 * row + 1] = high;
    }
  }

  endRows(count: number): void {
    const { lanes, sums } = this;
    for (let at = 0; at < 2 * count; at += 2) {
      const low = scatter(lanes[at] + scatter(lanes[at + 1]));
      sums[0] += low;
      sums[1] += scatter(lanes[at + 1] ^ low);
    }
    lanes.fill(0);
  }

  total(): string {
    return this.sums.join("-");
  }
}

/** Each bit of the word comes to bear on every bit of the result, and no two words have the same one. */
function scatter(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
