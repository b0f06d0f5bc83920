// What a quarantine file adds to its records, and how that is taken off when the file is given back.

import { APOSTROPHE, decode, encode } from "../bytes.ts";
import type { Chunk } from "./chunk.ts";
import { UNMENDED } from "./faults.ts";

export const LEADING_COLUMNS = ["_row", "_line", "_reasons", "_details"];
export const RAW_COLUMN = "_raw";

const STARTS_FORMULA = new Uint8Array(256);
for (const byte of encode("=+-@\t\r")) STARTS_FORMULA[byte] = 1;

const NUMBER = /^[+-][\d.,]*\d[\d.,]*(e[+-]?\d+)?$/i;

/** Whether a spreadsheet would run the cell, or it starts as a guarded one does, so that the guard can be undone. */
export function needsGuard(bytes: Uint8Array, start: number, end: number): boolean {
  let i = start;
  while (i < end && bytes[i] === APOSTROPHE) i++;
  if (i === end || !STARTS_FORMULA[bytes[i]]) return false;
  return end - i > 64 || !NUMBER.test(decode(bytes, i, end));
}

export function unguarded(cell: string): string {
  if (!cell.startsWith("'")) return cell;
  const bytes = encode(cell);
  return needsGuard(bytes, 0, bytes.length) ? cell.slice(1) : cell;
}

/** Takes the guards off, and faults the records that have nothing but `_raw`, which becomes their text. */
export function restoreMended(chunk: Chunk, added: number[]): void {
  const { cellStart, cellEnd, capacity } = chunk;
  const { bytes } = chunk.store;
  const isAdded = new Set(added);
  for (let row = 0; row < chunk.count; row++) {
    if (chunk.fault[row] !== 0) continue;
    let mended = false;
    for (let field = 0, slot = row; field < chunk.width; field++, slot += capacity) {
      if (bytes[cellStart[slot]] === APOSTROPHE && needsGuard(bytes, cellStart[slot], cellEnd[slot])) cellStart[slot]++;
      mended ||= cellEnd[slot] > cellStart[slot] && !isAdded.has(field);
    }
    const raw = rawSlot(chunk, added, row);
    if (!mended && cellEnd[raw] > cellStart[raw]) chunk.fault[row] = UNMENDED;
  }
}

export function rawSlot({ capacity }: Chunk, added: number[], row: number): number {
  return added[added.length - 1] * capacity + row;
}
