// Matches the keys of one bucket. An entry's parts are the key's and then the amounts, and its hash is the key's.

import { ByteBuffer } from "../bytes.ts";
import type { Column } from "../contract/model.ts";
import { type Disk, type Extent, fetchWords } from "../engine/disk.ts";
import { nextEntry } from "../keys/entries.ts";
import { decodePart, pastPart } from "../keys/key-decoder.ts";
import { KeyTable } from "../keys/key-table.ts";
import { ENTRY_KEY, ENTRY_ROW, FIRST_PART, KEY_SIZE } from "../keys/offsets.ts";
import type { Decimal } from "../values/decimal.ts";
import * as decimal from "../values/decimal.ts";
import { printValue } from "../vector/print.ts";
import { WordBuffer } from "../words.ts";
import { type Difference, differs, type KeyCounts, type Sides, sumsOf } from "./reconciliation.ts";

export interface Matching extends Sides<{ extent: Extent; firstRow: number }[]> {
  key: Pick<Column, "type">[];
  summed: string[];
  /** For each, the places that its sums are written with. */
  places: number[];
  /** How many differences of each kind to describe. */
  most: number;
}

export interface Matched extends KeyCounts {
  differences: Difference[];
}

const NONE = -1;

/** Where each side's latest entry with a key is. Each entry leads to the one before. */
const [LEFT, RIGHT, SIDES] = [0, 1, 2];
const EARLIER = -1;

export class Matcher {
  private readonly table = new KeyTable();
  private readonly buffer = new ByteBuffer();
  private readonly entries = new WordBuffer();
  private readonly latest = new WordBuffer();

  constructor(private readonly disk: Disk) {}

  match(matching: Matching): Matched {
    const { table, entries, latest } = this;
    table.clear();
    entries.length = latest.length = 0;
    this.load(matching, LEFT);
    this.load(matching, RIGHT);
    const found: Matched = { matched: 0, missing: 0, extra: 0, different: 0, differences: [] };
    for (let at = 0; at < latest.length; at += SIDES) {
      const left = latest.words[at + LEFT];
      const right = latest.words[at + RIGHT];
      if (left !== NONE && right !== NONE && this.agree(matching, left, right)) found.matched++;
      else {
        const kind = right === NONE ? "missing" : left === NONE ? "extra" : "different";
        if (found[kind]++ < matching.most) found.differences.push({ kind, ...this.describe(matching, left, right) });
      }
    }
    return found;
  }

  private load(matching: Matching, side: number): void {
    const { table, entries, latest } = this;
    for (const { extent, firstRow } of side === LEFT ? matching.left : matching.right) {
      const words = fetchWords(this.disk, extent, this.buffer);
      for (let at = 0, next = 0; at < words.length; at = next) {
        next = nextEntry(words, at);
        words[at + ENTRY_ROW] += firstRow;
        const kept = entries.length + 1;
        entries.push(NONE);
        entries.append(words, at, next);
        // The table is to see the key without the amounts.
        words[at + ENTRY_KEY + KEY_SIZE] = amountsAt(words, at, matching) - (at + ENTRY_KEY);
        const slot = table.add(words, at + ENTRY_KEY) * SIDES + side;
        while (latest.length < table.size * SIDES) latest.push(NONE);
        entries.words[kept + EARLIER] = latest.words[slot];
        latest.words[slot] = kept;
      }
    }
  }

  /** Nearly every key has one row on each side, and equal amounts are equal words. */
  private agree(matching: Matching, left: number, right: number): boolean {
    const { words } = this.entries;
    if (words[left + EARLIER] === NONE && words[right + EARLIER] === NONE) {
      const end = nextEntry(words, left) - left;
      let i = ENTRY_KEY;
      while (i < end && words[left + i] === words[right + i]) i++;
      if (i === end) return true;
    }
    const [a, b] = [this.addUp(matching, left), this.addUp(matching, right)];
    return a.rows === b.rows && !sumsOf(matching.summed, { left: a.sums, right: b.sums }).some(differs);
  }

  private addUp(matching: Matching, last: number): { rows: number; first: number; sums: Decimal[] } {
    const { words } = this.entries;
    const total = { rows: 0, first: last, sums: matching.places.map((places) => decimal.of(0, places)) };
    for (let entry = last; entry !== NONE; entry = words[entry + EARLIER]) {
      let at = amountsAt(words, entry, matching);
      for (const [i, sum] of total.sums.entries()) {
        const amount = decodePart(words, at, "decimal");
        if (typeof amount === "object") total.sums[i] = decimal.add(sum, amount);
        at = pastPart(words, at, "decimal");
      }
      total.rows++;
      total.first = entry;
    }
    return total;
  }

  private describe(matching: Matching, left: number, right: number): Omit<Difference, "kind"> {
    const { words } = this.entries;
    const [a, b] = [this.addUp(matching, left), this.addUp(matching, right)];
    const entry = left === NONE ? b.first : a.first;
    let at = entry + ENTRY_KEY + FIRST_PART;
    const key = matching.key.map(({ type }) => {
      const value = decodePart(words, at, type);
      at = pastPart(words, at, type);
      return typeof value === "object" ? printValue(value, type) : (value ?? null);
    });
    const sums = sumsOf(matching.summed, { left: a.sums, right: b.sums });
    return { key, row: words[entry + ENTRY_ROW], rows: { left: a.rows, right: b.rows }, sums };
  }
}

function amountsAt(words: Int32Array, entry: number, { key }: Matching): number {
  let at = entry + ENTRY_KEY + FIRST_PART;
  for (let i = 0; i < key.length; i++) at = pastPart(words, at, key[i].type);
  return at;
}
