import { ByteBuffer } from "../bytes.ts";
import { type Disk, type Extent, fetchWords } from "../engine/disk.ts";
import { WordBuffer } from "../words.ts";
import { KEY_SIZE, type KeyEncoder } from "./key-encoder.ts";
import { KeyTable } from "./key-table.ts";
import { type Run, Shuffle } from "./shuffle.ts";

// An entry is a row of a segment, the size of its clean text (0 if it is set aside), and its key.
// Once compared, the number of its group of equal keys stands in place of the key.
export const ENTRY_ROW = 0;
export const ENTRY_CLEAN_SIZE = 1;
export const ENTRY_KEY = 2;
export const MEMBER_WORDS = 3;

const MOST_BUCKETS = 256;
const SEGMENTS_A_BUCKET = 2;
const MOST_HELD_MEMBERS = 2 ** 19;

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

function nextEntry(entries: Int32Array, at: number): number {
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

export interface Comparison {
  distinct: number;
  /** How many keys came more than once. */
  groups: number;
  /** The entries of those keys, with a bucket for each segment. */
  members: Run[];
}

const NO_GROUP = -1;
const FIRST_WORDS = 4;

/** Finds the equal keys of one bucket. */
export class Comparer {
  private readonly table = new KeyTable();
  private readonly buffer = new ByteBuffer();
  /** For each distinct key: its group, then the segment, row and clean size of its first entry. */
  private readonly firsts = new WordBuffer();
  private members = new Shuffle(0);
  private groups = 0;
  private held = 0;

  constructor(private readonly disk: Disk) {}

  /** `extents` has the bucket's entries from each segment. */
  compare(extents: readonly Extent[]): Comparison {
    const { disk, table } = this;
    const runs: Run[] = [];
    table.clear();
    this.firsts.length = this.groups = this.held = 0;
    this.members = new Shuffle(extents.length);
    for (const [segment, extent] of extents.entries()) {
      if (extent.size > 0) this.add(fetchWords(disk, extent, this.buffer), segment);
      if (this.held === 0 || (this.held < MOST_HELD_MEMBERS && segment < extents.length - 1)) continue;
      runs.push(this.members.flush(disk));
      this.members = new Shuffle(extents.length);
      this.held = 0;
    }
    return { distinct: table.size, groups: this.groups, members: runs };
  }

  private add(entries: Int32Array, segment: number): void {
    const { table, firsts } = this;
    firsts.reserve(entries.length);
    const { words } = firsts;
    for (let at = 0; at < entries.length; at = nextEntry(entries, at)) {
      const first = table.add(entries, at + ENTRY_KEY) * FIRST_WORDS;
      if (first === firsts.length) {
        words[first] = NO_GROUP;
        words[first + 1] = segment;
        words[first + 2] = entries[at + ENTRY_ROW];
        words[first + 3] = entries[at + ENTRY_CLEAN_SIZE];
        firsts.length += FIRST_WORDS;
        continue;
      }
      if (words[first] === NO_GROUP) {
        words[first] = this.groups++;
        this.addMember(words[first + 1], words[first + 2], words[first + 3], words[first]);
      }
      this.addMember(segment, entries[at + ENTRY_ROW], entries[at + ENTRY_CLEAN_SIZE], words[first]);
    }
  }

  private addMember(segment: number, row: number, cleanSize: number, group: number): void {
    const bucket = this.members.buckets[segment];
    bucket.push(row);
    bucket.push(cleanSize);
    bucket.push(group);
    this.held++;
  }
}
