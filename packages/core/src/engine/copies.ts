// Decides which rows fail the unique checks and the queries. That takes the batch's order, since `keep_first` keeps
// the first good copy.

import { ByteBuffer } from "../bytes.ts";
import type { Comparison } from "../keys/compare.ts";
import { ENTRY_CLEAN_SIZE, ENTRY_KEY, ENTRY_ROW, MEMBER_WORDS } from "../keys/offsets.ts";
import { bucketOf } from "../keys/shuffle.ts";
import { terminatorOf } from "../output/clean.ts";
import { bytesOf, WordBuffer } from "../words.ts";
import { setsAside } from "./checklist.ts";
import type { Answer } from "./database.ts";
import { type Disk, fetchWords, stash } from "./disk.ts";
import { FIRST_COPY } from "./explain.ts";
import { type Host, inOrder } from "./host.ts";
import { EXAMPLES_KEPT } from "./ledger.ts";
import type { Plan } from "./plan.ts";
import type { Surveyed } from "./read.ts";
import type { Segment } from "./survey.ts";
import { cleanSizeOf } from "./verdicts.ts";

/** For each key set, the comparison of each bucket. */
export async function compareKeys(host: Host, plan: Plan, { segments, rows }: Surveyed): Promise<Comparison[][]> {
  const buckets = (segments[0].keys[0]?.offsets.length ?? 1) - 1;
  function* tasks() {
    for (const [set, { check }] of plan.keySets.entries()) {
      const rule = check === undefined ? undefined : plan.checks[check];
      for (let bucket = 0; bucket < buckets; bucket++) {
        const extents = extentsOf(segments, set, bucket);
        if (rule?.kind === "determined")
          yield { name: "vote", input: { type: rule.groupType, segments: extents } } as const;
        else yield { name: "compare", input: extents.map(({ extent }) => extent) } as const;
      }
    }
  }
  const done: Comparison[] = [];
  for await (const comparison of inOrder<"compare" | "vote">(host, plan, tasks())) {
    done.push(comparison);
    host.onProgress?.({ stage: "comparing", share: done.length / (buckets * plan.keySets.length), rows });
  }
  return plan.keySets.map((_, set) => done.slice(set * buckets, (set + 1) * buckets));
}

/** Each segment's entries in one bucket of a key set. */
export function extentsOf(segments: readonly Segment[], set: number, bucket: number) {
  let nextRow = 0;
  return segments.map(({ keys, rows }) => {
    nextRow += rows;
    return { extent: bucketOf(keys[set], bucket), firstRow: nextRow - rows };
  });
}

const NO_GROUP = -1;

/** One check's groups: of equal keys, or of the rows that lost a vote. */
class Groups {
  /** For each group, the row of the batch that later copies repeat. */
  readonly originals: Int32Array;
  /** For each row of the segment in hand. */
  ofRow = new Int32Array();

  constructor(
    readonly check: number,
    readonly keepFirst: boolean,
    readonly setsAside: boolean,
    readonly comparisons: Comparison[],
  ) {
    this.originals = new Int32Array(comparisons.reduce((sum, { groups }) => sum + groups, 0)).fill(FIRST_COPY);
    let first = 0;
    for (const { groups, originals = [] } of comparisons) {
      this.originals.set(originals, first);
      first += groups;
    }
  }

  /** Goes past a settled row, which becomes its group's original if that has none and the row may be kept. */
  pass(row: number, batchRow: number, isClean: boolean): void {
    const { originals, ofRow, keepFirst } = this;
    const group = ofRow[row];
    if (group !== NO_GROUP && originals[group] === FIRST_COPY && (isClean || !keepFirst)) originals[group] = batchRow;
    ofRow[row] = NO_GROUP;
  }
}

/** The rows of the batch that a query returned, and how far through them the settling is. */
interface Flags {
  check: number;
  setsAside: boolean;
  rows: Int32Array;
  next: number;
}

class Settler {
  private readonly buffer = new ByteBuffer();
  private readonly copies = new WordBuffer();
  private readonly involved = new WordBuffer();
  private cleanSizes = new Int32Array();

  constructor(
    private readonly disk: Disk,
    private readonly checks: Groups[],
    private readonly queries: Flags[],
    private readonly failed: Int32Array,
    private readonly terminatorSize: number,
    private readonly surveyed = failed.slice(),
  ) {}

  settle(segment: Segment, index: number, firstRow: number): void {
    const { checks, copies, involved } = this;
    copies.length = involved.length = 0;
    if (this.cleanSizes.length < segment.rows) {
      this.cleanSizes = new Int32Array(2 * segment.rows);
      for (const groups of checks) groups.ofRow = new Int32Array(2 * segment.rows).fill(NO_GROUP);
    }
    for (const groups of checks) this.load(groups, index);
    for (const flags of this.queries) this.loadFlags(flags, segment, firstRow);
    let previous = -1;
    for (const row of involved.contents().sort()) {
      if (row !== previous) this.settleRow(segment, row, firstRow + row);
      previous = row;
    }
    if (copies.length > 0) segment.copies = stash(this.disk, bytesOf(copies.contents()));
  }

  private load({ comparisons, ofRow }: Groups, segment: number): void {
    let firstGroup = 0;
    for (const { groups, members } of comparisons) {
      for (const run of members) {
        const words = fetchWords(this.disk, bucketOf(run, segment), this.buffer);
        for (let at = 0; at < words.length; at += MEMBER_WORDS) {
          const row = words[at + ENTRY_ROW];
          ofRow[row] = firstGroup + words[at + ENTRY_KEY];
          this.cleanSizes[row] = words[at + ENTRY_CLEAN_SIZE];
          this.involved.push(row);
        }
      }
      firstGroup += groups;
    }
  }

  private loadFlags({ rows, next }: Flags, segment: Segment, firstRow: number): void {
    const ledger = fetchWords(this.disk, segment.ledger, this.buffer);
    for (let i = next; i < rows.length && rows[i] < firstRow + segment.rows; i++) {
      const row = rows[i] - firstRow;
      this.cleanSizes[row] = cleanSizeOf(ledger, row, this.terminatorSize);
      this.involved.push(row);
    }
  }

  private note(row: number, check: number, setsAside: boolean, original: number): void {
    // The survey's own failures of the check may all come later, so they do not count toward the examples.
    if (this.failed[check]++ - this.surveyed[check] >= EXAMPLES_KEPT && !setsAside) return;
    this.copies.push(row);
    this.copies.push(check);
    this.copies.push(original);
  }

  private settleRow(segment: Segment, row: number, batchRow: number): void {
    const isReturned = this.noteQueries(row, batchRow);
    const fails = this.noteCopies(row) || isReturned;
    const cleanSize = this.cleanSizes[row];
    for (const groups of this.checks) groups.pass(row, batchRow, cleanSize > 0 && !fails);
    if (cleanSize === 0 || !fails) return;
    segment.setAside++;
    segment.cleanBytes -= cleanSize;
  }

  /** Says whether any of them sets the row aside. */
  private noteQueries(row: number, batchRow: number): boolean {
    let isSetAside = false;
    for (const flags of this.queries) {
      if (flags.rows[flags.next] !== batchRow) continue;
      flags.next++;
      isSetAside ||= flags.setsAside;
      this.note(row, flags.check, flags.setsAside, FIRST_COPY);
    }
    return isSetAside;
  }

  /** Says whether any of them sets the row aside. */
  private noteCopies(row: number): boolean {
    let isSetAside = false;
    for (const { check, keepFirst, setsAside, originals, ofRow } of this.checks) {
      if (ofRow[row] === NO_GROUP || (keepFirst && originals[ofRow[row]] === FIRST_COPY)) continue;
      isSetAside ||= setsAside;
      this.note(row, check, setsAside, originals[ofRow[row]]);
    }
    return isSetAside;
  }
}

/** Brings the segments' verdicts and the counts of failures up to date. */
export function settleCopies(
  disk: Disk,
  plan: Plan,
  { segments, failed }: Surveyed,
  compared: Comparison[][],
  answers: ReadonlyMap<string, Answer>,
): void {
  const queries = plan.checks.flatMap((rule, check): Flags[] => {
    const answer = answers.get(rule.id);
    if (!answer || !("flagged" in answer) || answer.flagged.length === 0) return [];
    return [{ check, setsAside: setsAside(rule), rows: answer.flagged, next: 0 }];
  });
  const checks = plan.keySets.flatMap((keySet, set) => {
    if (keySet.check === undefined || compared[set].every(({ groups }) => groups === 0)) return [];
    const rule = plan.checks[keySet.check];
    return [new Groups(keySet.check, "keepFirst" in rule && rule.keepFirst, setsAside(rule), compared[set])];
  });
  if (checks.length + queries.length === 0) return;
  const settler = new Settler(disk, checks, queries, failed, terminatorOf(plan.output).length);
  let firstRow = 0;
  for (const [index, segment] of segments.entries()) {
    settler.settle(segment, index, firstRow);
    firstRow += segment.rows;
  }
}
