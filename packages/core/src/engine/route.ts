// The second pass over a segment: clean rows are copied to their place, and only the others are read again.

import { ByteBuffer, LINE_FEED } from "../bytes.ts";
import { terminatorOf } from "../output/clean.ts";
import { QuarantineWriter } from "../output/quarantine.ts";
import { locate, type Part } from "../records/parts.ts";
import type { RecordReader } from "../records/reader.ts";
import type { Example } from "../report/schema.ts";
import { TRUE, UNKNOWN } from "../vector/vectors.ts";
import { setsAside } from "./checklist.ts";
import { type Disk, fetchBytes } from "./disk.ts";
import { Explainer, type Failure, FIRST_COPY } from "./explain.ts";
import type { Inspector } from "./inspector.ts";
import {
  COPY_CHECK,
  COPY_ORIGINAL,
  COPY_ROW,
  COPY_WORDS,
  END,
  EXAMPLE,
  EXAMPLES_KEPT,
  LINE,
  MALFORMED,
  MARK_BITS,
  NOTE,
  REWRITTEN,
  ROW_WORDS,
  SET_ASIDE,
  START,
} from "./ledger.ts";
import { isTable, type Plan } from "./plan.ts";
import type { Segment } from "./survey.ts";
import { fetchVerdicts } from "./verdicts.ts";

export interface Routing {
  segment: Pick<Segment, "start" | "end" | "ledger" | "staged" | "copies">;
  firstRow: number;
  firstLine: number;
  /** Where its clean rows go, unless they go nowhere. */
  clean?: { file: number; position: number };
  wantsQuarantine: boolean;
}

export interface Routed {
  quarantine: Uint8Array;
  /** By check. */
  examples: Map<number, Example[]>;
}

/** Ranges longer than this are worth a call to `set`. */
const LONG_RANGE = 256;

export class Router {
  private readonly source = new ByteBuffer();
  private readonly staged = new ByteBuffer();
  private readonly clean = new ByteBuffer();
  private readonly ledgerBuffer = new ByteBuffer();
  private readonly quarantine: QuarantineWriter;
  private readonly forPeople: Explainer;
  private readonly forReport: Explainer;
  private readonly setsAside: boolean[];

  constructor(
    private readonly plan: Plan,
    private readonly disk: Disk,
    private readonly reader: RecordReader,
    private readonly inspector: Inspector,
  ) {
    this.quarantine = new QuarantineWriter(plan);
    this.forPeople = new Explainer(inspector, plan, true);
    this.forReport = new Explainer(inspector, plan, false);
    this.setsAside = plan.checks.map(setsAside);
  }

  route(routing: Routing): Routed {
    const { disk, source, quarantine } = this;
    const { segment, clean } = routing;
    const { ledger, copies } = fetchVerdicts(disk, segment, this.setsAside, this.ledgerBuffer);
    source.resize(segment.end - segment.start);
    disk.read(this.plan.source.file, source.contents(), segment.start);
    if (clean) {
      fetchBytes(disk, segment.staged, this.staged);
      disk.write(clean.file, this.assemble(ledger), clean.position);
    }
    quarantine.out.length = 0;
    const examples = this.explainRows(ledger, copies, routing);
    return { quarantine: quarantine.out.contents().slice(), examples };
  }

  private assemble(ledger: Int32Array): Uint8Array {
    const { source, staged, clean } = this;
    const terminator = terminatorOf(this.plan.output);
    const joinsLines = terminator.length === 1;
    clean.length = 0;
    for (let at = 0, cursor = 0; at < ledger.length; at += ROW_WORDS) {
      const note = ledger[at + NOTE];
      const from = cursor;
      if (!(note & MALFORMED)) cursor += note >> MARK_BITS;
      if (note & SET_ASIDE) continue;
      if (note & REWRITTEN) {
        for (; isRewritten(ledger, at + ROW_WORDS); at += ROW_WORDS)
          cursor += ledger[at + ROW_WORDS + NOTE] >> MARK_BITS;
      } else {
        const start = ledger[at + START];
        if (cursor === from && joinsLines) at = endOfRun(ledger, at, source.bytes);
        append(clean, source, start, ledger[at + END]);
      }
      if (cursor > from) append(clean, staged, from, cursor);
      else for (let i = 0; i < terminator.length; i++) clean.appendByte(terminator[i]);
    }
    return clean.contents();
  }

  private explainRows(ledger: Int32Array, copies: Int32Array, routing: Routing): Routed["examples"] {
    const examples: Routed["examples"] = new Map();
    const rows = rowsMarked(ledger, routing.wantsQuarantine ? SET_ASIDE | EXAMPLE : EXAMPLE);
    for (let next = 0, copy = 0; next < rows.length; ) {
      const count = this.reread(ledger, rows, next);
      for (let row = 0; row < count; row++, next++) {
        const failures = this.failuresOf(row);
        for (; copies[copy + COPY_ROW] === rows[next]; copy += COPY_WORDS) {
          failures.push({ check: copies[copy + COPY_CHECK], original: copies[copy + COPY_ORIGINAL] });
        }
        if (failures.length > 1) failures.sort((a, b) => a.check - b.check);
        const at = rows[next] * ROW_WORDS;
        const index = routing.firstRow + rows[next];
        const place = this.placeOf(index, routing.firstLine + ledger[at + LINE]);
        if (ledger[at + NOTE] & EXAMPLE) this.addExamples(examples, row, place, failures);
        if (!routing.wantsQuarantine || !(ledger[at + NOTE] & SET_ASIDE)) continue;
        const reasons = this.forPeople.reasons(row, place, failures);
        if (place.part) reasons.details = [this.inPart(place, row, reasons.details.join("; "))];
        this.quarantine.appendRecord(this.reader.chunk, row, reasons);
      }
    }
    return examples;
  }

  private placeOf(row: number, line: number): Place {
    const { parts } = this.plan.source;
    return parts ? { row, ...locate(parts, line) } : { row, line: isTable(this.plan) ? row + 1 : line };
  }

  /** In a batch of many files, a message names the record's own. */
  private inPart({ part }: Place, row: number, message: string): string {
    if (!part) return message;
    // Its fault was found against the joined header, which is not its file's.
    const isRefitted = part.rewritten && this.reader.chunk.fault[row] !== 0;
    return `in ${part.name}, ${isRefitted ? "the record has a wrong count of fields, a broken quote or bytes that do not decode" : message}`;
  }

  /** Fills the chunk with as many of the rows from `first` as it holds, and inspects them. */
  private reread(ledger: Int32Array, rows: number[], first: number): number {
    const records = [];
    const last = Math.min(rows.length, first + this.reader.chunk.capacity);
    for (let i = first, size = 0; i < last && size < this.plan.sizes.chunkBytes; i++) {
      const at = rows[i] * ROW_WORDS;
      const fault = ledger[at + NOTE] & MALFORMED ? ledger[at + NOTE] >> MARK_BITS : 0;
      records.push({ start: ledger[at + START], end: ledger[at + END], fault });
      size += ledger[at + END] - ledger[at + START] + 1;
    }
    this.reader.readAgain(this.source, records);
    this.inspector.inspect();
    return records.length;
  }

  private failuresOf(row: number): Failure[] {
    const { truths } = this.inspector;
    const failures: Failure[] = [];
    for (let check = 0; check < truths.length; check++) {
      if (truths[check][row] !== TRUE && truths[check][row] !== UNKNOWN) failures.push({ check, original: FIRST_COPY });
    }
    return failures;
  }

  private addExamples(examples: Routed["examples"], row: number, place: Place, failures: Failure[]): void {
    for (const failure of failures) {
      const kept = examples.get(failure.check) ?? [];
      if (kept.length >= EXAMPLES_KEPT) continue;
      const message = this.inPart(place, row, this.forReport.explain(row, failure));
      examples.set(failure.check, [...kept, { row: place.row, line: place.line, message }]);
    }
  }
}

type Place = Required<Pick<Example, "row" | "line">> & { part?: Part };

/** The last of the rows from `at` that are clean as they stand, with one line feed between each two. */
function endOfRun(ledger: Int32Array, from: number, source: Uint8Array): number {
  let at = from;
  for (let next = at + ROW_WORDS; next < ledger.length; at = next, next += ROW_WORDS) {
    const end = ledger[at + END];
    if ((ledger[next + NOTE] & ~EXAMPLE) !== 0 || ledger[next + START] !== end + 1 || source[end] !== LINE_FEED) break;
  }
  return at;
}

function isRewritten(ledger: Int32Array, at: number): boolean {
  return at < ledger.length && (ledger[at + NOTE] & (REWRITTEN | SET_ASIDE)) === REWRITTEN;
}

function append(out: ByteBuffer, from: ByteBuffer, start: number, end: number): void {
  if (end - start > LONG_RANGE) out.appendBytes(from.bytes.subarray(start, end));
  else out.appendRange(from, start, end);
}

function rowsMarked(ledger: Int32Array, marks: number): number[] {
  const rows: number[] = [];
  for (let at = 0; at < ledger.length; at += ROW_WORDS) if (ledger[at + NOTE] & marks) rows.push(at / ROW_WORDS);
  return rows;
}
