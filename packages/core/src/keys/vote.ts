import { ByteBuffer } from "../bytes.ts";
import { type Disk, type Extent, fetchWords } from "../engine/disk.ts";
import type { ColumnType } from "../values/types.ts";
import { finish, mix, WordBuffer } from "../words.ts";
import { type Comparison, MOST_HELD_MEMBERS } from "./compare.ts";
import { nextEntry } from "./entries.ts";
import { pastPart } from "./key-decoder.ts";
import { KeyTable } from "./key-table.ts";
import { ENTRY_CLEAN_SIZE, ENTRY_KEY, ENTRY_ROW, FIRST_PART, KEY_HASH, KEY_SIZE } from "./offsets.ts";
import { type Run, Shuffle } from "./shuffle.ts";

/** One bucket of keys of two parts. The first part, of this type, names a group, and the second is its vote. */
export interface Ballot {
  type: ColumnType;
  segments: { extent: Extent; firstRow: number }[];
}

// What is kept of each distinct key, and of each group.
const [VOTES, FIRST_ROW, GROUP, KEY_WORDS] = [0, 1, 2, 3];
const [SIZE, LEADER, GROUP_WORDS] = [0, 1, 2];

/** Finds the rows that differ from more than half of their group. */
export class Teller {
  private readonly keys = new KeyTable();
  private readonly groups = new KeyTable();
  private readonly ofKey = new WordBuffer();
  private readonly ofGroup = new WordBuffer();
  private readonly spare = new WordBuffer();
  private readonly buffer = new ByteBuffer();

  constructor(private readonly disk: Disk) {}

  /** Its members are the outvoted rows, and its originals the first row of each group's leading value. */
  tell({ type, segments }: Ballot): Comparison {
    this.keys.clear();
    this.groups.clear();
    this.ofKey.length = this.ofGroup.length = 0;
    for (const { extent, firstRow } of segments) {
      const entries = fetchWords(this.disk, extent, this.buffer);
      for (let at = 0; at < entries.length; at = nextEntry(entries, at)) this.count(entries, at, type, firstRow);
    }
    const distinct = this.keys.size;
    if (distinct === this.groups.size) return { distinct, groups: 0, members: [] };
    const originals = Int32Array.from(
      { length: this.groups.size },
      (_, group) => this.ofKey.words[this.ofGroup.words[group * GROUP_WORDS + LEADER] + FIRST_ROW],
    );
    return { distinct, groups: originals.length, members: this.outvoted(segments), originals };
  }

  private count(entries: Int32Array, at: number, type: ColumnType, firstRow: number): void {
    const { ofKey, ofGroup } = this;
    const key = this.keyAt(entries, at);
    if (key === ofKey.length) {
      const end = pastPart(entries, at + ENTRY_KEY + FIRST_PART, type);
      const group = this.numberIn(this.groups, entries, at + ENTRY_KEY, end) * GROUP_WORDS;
      if (group === ofGroup.length) for (const word of [0, key]) ofGroup.push(word);
      for (const word of [0, firstRow + entries[at + ENTRY_ROW], group]) ofKey.push(word);
    }
    const group = ofKey.words[key + GROUP];
    ofGroup.words[group + SIZE]++;
    if (++ofKey.words[key + VOTES] > ofKey.words[ofGroup.words[group + LEADER] + VOTES])
      ofGroup.words[group + LEADER] = key;
  }

  private outvoted(segments: Ballot["segments"]): Run[] {
    const [ofKey, ofGroup] = [this.ofKey.words, this.ofGroup.words];
    const members = new Shuffle(segments.length);
    const runs: Run[] = [];
    let held = 0;
    for (const [segment, { extent }] of segments.entries()) {
      const entries = fetchWords(this.disk, extent, this.buffer);
      const bucket = members.buckets[segment];
      for (let at = 0; at < entries.length; at = nextEntry(entries, at)) {
        const key = this.keyAt(entries, at);
        const group = ofKey[key + GROUP];
        const leader = ofGroup[group + LEADER];
        if (key === leader || ofKey[leader + VOTES] * 2 <= ofGroup[group + SIZE]) continue;
        bucket.push(entries[at + ENTRY_ROW]);
        bucket.push(entries[at + ENTRY_CLEAN_SIZE]);
        bucket.push(group / GROUP_WORDS);
        held++;
      }
      if (held < MOST_HELD_MEMBERS && segment < segments.length - 1) continue;
      runs.push(members.flush(this.disk));
      held = 0;
    }
    return runs;
  }

  private keyAt(entries: Int32Array, at: number): number {
    return this.numberIn(this.keys, entries, at + ENTRY_KEY, nextEntry(entries, at)) * KEY_WORDS;
  }

  /** Hashes the words afresh: an entry has its group's hash, so the values of one group would all collide. */
  private numberIn(table: KeyTable, entries: Int32Array, from: number, to: number): number {
    this.spare.reserve(to - from);
    const { words } = this.spare;
    let hash = 0;
    for (let i = FIRST_PART; i < to - from; i++) {
      words[i] = entries[from + i];
      hash = mix(hash, words[i]);
    }
    words[KEY_SIZE] = to - from;
    words[KEY_HASH] = finish(hash);
    return table.add(words, 0);
  }
}
