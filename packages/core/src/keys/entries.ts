import { ByteBuffer } from "../bytes.ts";
import { type Disk, fetchWords } from "../engine/disk.ts";
import type { KeyEncoder } from "./key-encoder.ts";
import { KeyTable } from "./key-table.ts";
import { ENTRY_CLEAN_SIZE, ENTRY_KEY, ENTRY_ROW, KEY_SIZE } from "./offsets.ts";
import type { Run, Shuffle } from "./shuffle.ts";

const MOST_BUCKETS = 256;
const SEGMENTS_A_BUCKET = 8;

/** Enough that the keys of one bucket stay in the CPU's cache. */
export function bucketCount(segments: number): number {
  return Math.max(1, Math.min(MOST_BUCKETS, Math.floor(segments / SEGMENTS_A_BUCKET)));
}

export function addEntry({ buckets }: Shuffle, row: number, cleanSize: number, encoder: KeyEncoder, chunkRow: number) {
  const hash = encoder.hash(chunkRow);
  const bucket = buckets[((hash >>> 16) * buckets.length) >>> 16];
  bucket.reserve(ENTRY_KEY);
  bucket.words[bucket.length + ENTRY_ROW] = row;
  bucket.words[bucket.length + ENTRY_CLEAN_SIZE] = cleanSize;
  bucket.length += ENTRY_KEY;
  encoder.append(bucket, chunkRow, hash);
}

export function nextEntry(entries: Int32Array, at: number): number {
  return at + ENTRY_KEY + entries[at + ENTRY_KEY + KEY_SIZE];
}

export function tableOfRuns(disk: Disk, runs: readonly Run[]): KeyTable {
  const [table, buffer] = [new KeyTable(), new ByteBuffer()];
  for (const { position, offsets } of runs) {
    const entries = fetchWords(disk, { position, size: offsets[offsets.length - 1] }, buffer);
    for (let at = 0; at < entries.length; at = nextEntry(entries, at)) table.add(entries, at + ENTRY_KEY);
  }
  return table;
}
