import { ByteBuffer } from "../bytes.ts";
import { type Disk, type Extent, fetchWords } from "../engine/disk.ts";
import { WordBuffer } from "../words.ts";
import { KeyTable } from "./key-table.ts";
import { ENTRY_CLEAN_SIZE, ENTRY_KEY, ENTRY_ROW } from "./offsets.ts";
import { type Run, Shuffle } from "./shuffle.ts";
import { Sieve } from "./sieve.ts";

export interface Comparison {
  distinct: number;
  /** How many keys came more than once. */
  groups: number;
  /** The entries of those keys, with a bucket for each segment. */
  members: Run[];
  /** After a vote, the row of the batch that each group's members differ from. */
  originals?: Int32Array;
}

export const MOST_HELD_MEMBERS = 2 ** 19;
const NO_GROUP = -1;
const FIRST_WORDS = 4;

/** Finds the equal keys of one bucket. */
export class Comparer {
  private readonly sieve = new Sieve();
  private readonly table = new KeyTable();
  private readonly buffer = new ByteBuffer();
  /** For each key in the table: its group, then the segment, row and clean size of its first entry. */
  private readonly firsts = new WordBuffer();
  private readonly shared = new WordBuffer();
  private members = new Shuffle(0);
  private groups = 0;
  private held = 0;

  constructor(private readonly disk: Disk) {}

  /** `extents` has the bucket's entries from each segment. */
  compare(extents: readonly Extent[]): Comparison {
    const { disk, sieve, table, buffer } = this;
    sieve.reset(extents.reduce((bytes, { size }) => bytes + size, 0));
    for (const extent of extents) sieve.mark(fetchWords(disk, extent, buffer));

    const runs: Run[] = [];
    let alone = 0;
    table.clear();
    this.firsts.length = this.groups = this.held = 0;
    this.members = new Shuffle(extents.length);
    for (const [segment, extent] of extents.entries()) {
      alone += this.sift(fetchWords(disk, extent, buffer), segment);
      if (this.held === 0 || (this.held < MOST_HELD_MEMBERS && segment < extents.length - 1)) continue;
      runs.push(this.members.flush(disk));
      this.members = new Shuffle(extents.length);
      this.held = 0;
    }
    return { distinct: alone + table.size, groups: this.groups, members: runs };
  }

  /** Returns how many entries needed no comparing. */
  private sift(entries: Int32Array, segment: number): number {
    const { shared } = this;
    const alone = this.sieve.sift(entries, shared);
    for (let i = 0; i < shared.length; i++) this.add(entries, shared.words[i], segment);
    return alone;
  }

  private add(entries: Int32Array, at: number, segment: number): void {
    const { firsts } = this;
    const first = this.table.add(entries, at + ENTRY_KEY) * FIRST_WORDS;
    const row = entries[at + ENTRY_ROW];
    const cleanSize = entries[at + ENTRY_CLEAN_SIZE];
    if (first === firsts.length) {
      firsts.push(NO_GROUP);
      firsts.push(segment);
      firsts.push(row);
      firsts.push(cleanSize);
      return;
    }
    const { words } = firsts;
    if (words[first] === NO_GROUP) {
      words[first] = this.groups++;
      this.addMember(words[first + 1], words[first + 2], words[first + 3], words[first]);
    }
    this.addMember(segment, row, cleanSize, words[first]);
  }

  private addMember(segment: number, row: number, cleanSize: number, group: number): void {
    const bucket = this.members.buckets[segment];
    bucket.push(row);
    bucket.push(cleanSize);
    bucket.push(group);
    this.held++;
  }
}
