// The first pass over a segment: it checks every record, measures the columns, and leaves the rest on the disk.

import { ByteBuffer } from "../bytes.ts";
import { addEntry, bucketCount } from "../keys/entries.ts";
import { type Run, Shuffle } from "../keys/shuffle.ts";
import { type RowWriter, rowWriter, terminatorOf } from "../output/clean.ts";
import { horizonsOf } from "../profile/horizon.ts";
import { SAMPLED, type Sketch, Sketcher } from "../profile/sketch.ts";
import { kindOf, Refusal, tooLong, UNDECODABLE } from "../records/faults.ts";
import type { RecordReader } from "../records/reader.ts";
import type { Tally } from "../records/scanner.ts";
import { rowsSet, TRUE, UNKNOWN } from "../vector/vectors.ts";
import { bytesOf, WordBuffer } from "../words.ts";
import { type Disk, type Extent, stash } from "./disk.ts";
import type { Inspector, Keys } from "./inspector.ts";
import * as ledger from "./ledger.ts";
import { type Plan, segmentCount } from "./plan.ts";
import { fetchVerdicts, type Verdicts } from "./verdicts.ts";

/** The records that start from `start` and before `stop`. */
export interface Stretch {
  start: number;
  stop: number;
  /** Whether a record is known to start at `start`. If not, the survey guesses where the next one does. */
  certain: boolean;
  /** An earlier survey's, if only the rows that it left clean are to be measured. */
  verdicts?: Verdicts & { setsAside: boolean[] };
}

export interface Counts {
  rows: number;
  malformed: number;
  undecodable: number;
  setAside: number;
  cleanBytes: number;
}

/** What is kept of a survey until its rows are written. */
export interface Segment extends Counts, Tally, Verdicts {
  start: number;
  end: number;
  staged: Extent;
  /** For each key set. */
  keys: Run[];
}

export interface Survey {
  segment: Segment;
  /** For each check. */
  failed: Int32Array;
  notEvaluated: Int32Array;
  /** For each of the contract's columns, how many values had each shape. */
  shapes: (Int32Array | undefined)[];
  /** For the contract's columns, the derived ones and the extra ones. */
  sketches: Sketch[];
  /** The paths of JSON keys that the layout lacks. */
  discoveries: string[][];
  /** A record past a limit ended it. */
  refusal?: { message: string; line: number };
}

/** A fault of no kind. */
const HIDDEN = 8;

export class Surveyor {
  private readonly rows = new WordBuffer();
  private readonly staged = new ByteBuffer();
  private readonly shuffles: Shuffle[];
  private readonly writer: RowWriter | undefined;
  private readonly terminator: Uint8Array;
  /** For each row of the chunk. */
  private readonly marks: Uint8Array;
  private readonly cleanSizes: Int32Array;

  constructor(
    private readonly plan: Plan,
    private readonly disk: Disk,
    private readonly reader: RecordReader,
    private readonly inspector: Inspector,
  ) {
    const { capacity } = reader.chunk;
    this.shuffles = plan.keySets.map(() => new Shuffle(plan.sizes.buckets ?? bucketCount(segmentCount(plan))));
    this.writer = plan.output && rowWriter(inspector, plan, plan.output);
    this.terminator = terminatorOf(plan.output);
    this.marks = new Uint8Array(capacity);
    this.cleanSizes = new Int32Array(capacity);
  }

  survey({ start: from, stop, certain, verdicts }: Stretch): Survey {
    const { plan, disk, reader, inspector } = this;
    const start = certain ? from : reader.guessStart(from);
    const counts = { rows: 0, malformed: 0, undecodable: 0, setAside: 0, cleanBytes: 0 };
    const outcomes = { failed: new Int32Array(plan.checks.length), notEvaluated: new Int32Array(plan.checks.length) };
    const sketchers = this.sketchersFor(start, stop);
    const earlier = verdicts && fetchVerdicts(disk, verdicts, verdicts.setsAside).ledger;
    let refusal: Survey["refusal"];
    this.begin(start);
    try {
      while (reader.read(stop)) {
        if (earlier) this.hideSetAside(earlier, counts.rows);
        inspector.inspect();
        this.mark(outcomes);
        this.enter(start, counts);
        for (const [set, keys] of inspector.keys.entries()) this.addKeys(keys, this.shuffles[set], counts.rows);
        for (const sketcher of sketchers) sketcher.add(reader.chunk.count);
        counts.rows += reader.chunk.count;
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = { message: error.message, line: error.line };
    }
    return {
      segment: {
        ...counts,
        ...reader.scanner.tally,
        start,
        end: reader.position,
        ledger: stash(disk, bytesOf(this.rows.contents())),
        staged: stash(disk, this.staged.contents()),
        keys: this.shuffles.map((shuffle) => shuffle.flush(disk)),
      },
      ...outcomes,
      shapes: inspector.columns.map((column) => column.takeTally()),
      sketches: sketchers.map((sketcher) => sketcher.result()),
      discoveries: reader.scanner.takeDiscoveries?.() ?? [],
      refusal,
    };
  }

  private begin(start: number): void {
    this.reader.seek(start);
    this.rows.length = this.staged.length = 0;
    for (const column of this.inspector.columns) column.takeTally();
    for (const shuffle of this.shuffles) shuffle.clear();
  }

  private sketchersFor(start: number, stop: number): Sketcher[] {
    const { columns, derived, extras, hashed } = this.inspector;
    const named = [...columns, ...derived];
    const aColumn = Math.min(SAMPLED.aColumn, SAMPLED.most / named.length);
    const { layout } = this.plan;
    const share =
      layout.end - layout.start > 2 * this.plan.sizes.chunkBytes ? (stop - start) / (layout.end - layout.start) : 1;
    const numbers = Math.max(SAMPLED.least, Math.ceil(aColumn * share));
    const texts = start === layout.start ? SAMPLED.texts : 0;
    const horizons = horizonsOf(this.plan.contract, this.plan.now);
    return [...named, ...extras].map((cells, index) => {
      const sampling = { numbers, texts: index < named.length ? 0 : texts, seed: start };
      return new Sketcher(cells, hashed[index], { ...sampling, horizon: horizons.get(index) });
    });
  }

  /** Nothing measures a record that has a fault. */
  private hideSetAside(earlier: Int32Array, first: number): void {
    const { count, fault } = this.reader.chunk;
    for (let row = 0; row < count; row++) {
      if (earlier[(first + row) * ledger.ROW_WORDS + ledger.NOTE] & ledger.SET_ASIDE) fault[row] = HIDDEN;
    }
  }

  private mark({ failed, notEvaluated }: Pick<Survey, "failed" | "notEvaluated">): void {
    const { marks } = this;
    const { count } = this.reader.chunk;
    marks.fill(0);
    for (const [check, truths] of this.inspector.truths.entries()) {
      const mark = this.plan.checks[check].onFail === "warn" ? 0 : ledger.SET_ASIDE;
      for (const row of rowsSet(truths, count)) {
        if (truths[row] === UNKNOWN) notEvaluated[check]++;
        else marks[row] |= failed[check]++ < ledger.EXAMPLES_KEPT ? mark | ledger.EXAMPLE : mark;
      }
    }
  }

  /** Enters the chunk's rows in the ledger, and stages the clean text that the source does not hold. */
  private enter(segmentStart: number, counts: Counts): void {
    const { rows, marks, cleanSizes, writer } = this;
    const terminatorSize = this.terminator.length;
    const { count, start, end, line, fault, altered } = this.reader.chunk;
    const shift = this.reader.base - segmentStart;
    const copiesWhole = writer === undefined || (writer.keepsSource && !writer.appendRest);
    rows.reserve(count * ledger.ROW_WORDS);
    const { words } = rows;
    let cleanBytes = 0;
    let isPrepared = false;
    for (let row = 0, at = rows.length; row < count; row++, at += ledger.ROW_WORDS) {
      let note = marks[row];
      let size = end[row] - start[row] + terminatorSize;
      if (note & ledger.SET_ASIDE || fault[row] !== 0) {
        note = this.setAside(row, counts);
        size = 0;
      } else if (writer && (!copiesWhole || altered[row] !== 0)) {
        if (!isPrepared) writer.prepare?.(count);
        isPrepared = true;
        note |= this.stage(writer, row);
        size = (note >> ledger.MARK_BITS) + (note & ledger.REWRITTEN ? 0 : size - terminatorSize);
      }
      words[at + ledger.START] = start[row] + shift;
      words[at + ledger.END] = end[row] + shift;
      words[at + ledger.LINE] = line[row];
      words[at + ledger.NOTE] = note;
      cleanSizes[row] = size;
      cleanBytes += size;
    }
    rows.length += count * ledger.ROW_WORDS;
    counts.cleanBytes += cleanBytes;
  }

  private setAside(row: number, counts: Counts): number {
    const fault = this.reader.chunk.fault[row];
    counts.setAside++;
    if (fault === 0) return this.marks[row];
    counts.malformed++;
    if (kindOf(fault) === UNDECODABLE) counts.undecodable++;
    return this.marks[row] | ledger.MALFORMED | (fault << ledger.MARK_BITS);
  }

  private stage(writer: RowWriter, row: number): number {
    const { staged, terminator } = this;
    const { chunk } = this.reader;
    const { length } = staged;
    const rewrites = !writer.keepsSource || chunk.altered[row] !== 0;
    if (rewrites) writer.appendWhole(staged, row);
    else writer.appendRest?.(staged, row);
    for (let i = 0; i < terminator.length; i++) staged.appendByte(terminator[i]);
    if (staged.length - length > ledger.MOST_STAGED) throw Object.assign(tooLong(), { line: chunk.line[row] });
    return ((staged.length - length) << ledger.MARK_BITS) | (rewrites ? ledger.REWRITTEN : 0);
  }

  private addKeys({ encoder, truths, where }: Keys, shuffle: Shuffle, first: number): void {
    const { count, fault } = this.reader.chunk;
    const { cleanSizes } = this;
    for (let row = 0; row < count; row++) {
      if (truths[row] !== TRUE || fault[row] !== 0 || (where !== undefined && where[row] !== TRUE)) continue;
      addEntry(shuffle, first + row, cleanSizes[row], encoder, row);
    }
  }
}
