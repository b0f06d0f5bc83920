// The second pass over a segment: clean rows are copied to their place, and the others are picked out.

import { ByteBuffer, LINE_FEED } from "../bytes.ts";
import { terminatorOf } from "../output/clean.ts";
import { setsAside } from "./checklist.ts";
import { type Disk, fetchBytes } from "./disk.ts";
import { END, EXAMPLE, LINE, MALFORMED, MARK_BITS, NOTE, REWRITTEN, ROW_WORDS, SET_ASIDE, START } from "./ledger.ts";
import type { Plan } from "./plan.ts";
import type { Segment } from "./survey.ts";
import { fetchVerdicts } from "./verdicts.ts";

export interface Routing {
  segment: Pick<Segment, "start" | "end" | "ledger" | "staged" | "copies">;
  /** Where its clean rows go, unless they go nowhere. */
  clean?: { file: number; position: number };
  wantsQuarantine: boolean;
}

/** The rows of a segment that failed, or those of them that may be examples. */
export interface Picked {
  rows: Int32Array;
  /** Their records, each with a line feed. */
  text: Uint8Array;
  /** Their part of the ledger, with positions in that text. */
  ledger: Int32Array;
  copies: Int32Array;
}

/** Ranges longer than this are worth a call to `set`. */
const LONG_RANGE = 256;

export class Router {
  private readonly source = new ByteBuffer();
  private readonly staged = new ByteBuffer();
  private readonly out = new ByteBuffer();
  private readonly ledgerBuffer = new ByteBuffer();
  private readonly setsAside: boolean[];

  constructor(
    private readonly plan: Plan,
    private readonly disk: Disk,
  ) {
    this.setsAside = plan.checks.map(setsAside);
  }

  route({ segment, clean, wantsQuarantine }: Routing): Picked {
    const { disk, source } = this;
    const { ledger, copies } = fetchVerdicts(disk, segment, this.setsAside, this.ledgerBuffer);
    source.resize(segment.end - segment.start);
    disk.read(this.plan.source.file, source.contents(), segment.start);
    if (clean) {
      fetchBytes(disk, segment.staged, this.staged);
      disk.write(clean.file, this.assemble(ledger), clean.position);
    }
    const rows = Int32Array.from(rowsMarked(ledger, wantsQuarantine ? SET_ASIDE | EXAMPLE : EXAMPLE));
    return { rows, ...this.pick(ledger, rows), copies: copies.slice() };
  }

  private assemble(ledger: Int32Array): Uint8Array {
    const { source, staged, out: clean } = this;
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

  private pick(all: Int32Array, rows: Int32Array): Pick<Picked, "text" | "ledger"> {
    const { source, out } = this;
    const ledger = new Int32Array(rows.length * ROW_WORDS);
    out.length = 0;
    for (let i = 0; i < rows.length; i++) {
      const from = rows[i] * ROW_WORDS;
      const to = i * ROW_WORDS;
      ledger[to + START] = out.length;
      append(out, source, all[from + START], all[from + END]);
      ledger[to + END] = out.length;
      ledger[to + LINE] = all[from + LINE];
      ledger[to + NOTE] = all[from + NOTE];
      out.appendByte(LINE_FEED);
    }
    return { text: out.contents().slice(), ledger };
  }
}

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
