// Reads again the rows that were picked out, and words their lines of the quarantine and the report's examples.

import { QuarantineWriter } from "../output/quarantine.ts";
import { locate, type Part } from "../records/parts.ts";
import type { RecordReader } from "../records/reader.ts";
import type { Example } from "../report/schema.ts";
import { TRUE, UNKNOWN } from "../vector/vectors.ts";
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
  ROW_WORDS,
  SET_ASIDE,
  START,
} from "./ledger.ts";
import { isTable, type Plan } from "./plan.ts";
import type { Picked } from "./route.ts";

export interface Wording extends Picked {
  /** Those of its segment. */
  firstRow: number;
  firstLine: number;
  wantsQuarantine: boolean;
  /** The checks that have all their examples from earlier segments, as far as is known. */
  exemplified: boolean[];
}

export interface Worded {
  quarantine: Uint8Array;
  /** By check. */
  examples: Map<number, Example[]>;
}

type Place = { row: number; line: number; part?: Part };

export class Worder {
  private readonly quarantine: QuarantineWriter;
  private readonly forPeople: Explainer;
  private readonly forReport: Explainer;

  constructor(
    private readonly plan: Plan,
    private readonly reader: RecordReader,
    private readonly inspector: Inspector,
  ) {
    this.quarantine = new QuarantineWriter(plan);
    this.forPeople = new Explainer(inspector, plan, true);
    this.forReport = new Explainer(inspector, plan, false);
  }

  word(wording: Wording): Worded {
    const { rows, ledger, copies, firstRow, firstLine, wantsQuarantine, exemplified } = wording;
    const examples: Worded["examples"] = new Map();
    this.quarantine.out.length = 0;
    for (let next = 0, copy = 0; next < rows.length; ) {
      const count = this.reread(wording, next);
      for (let row = 0; row < count; row++, next++) {
        const failures = this.failuresOf(row);
        for (; copy < copies.length && copies[copy + COPY_ROW] === rows[next]; copy += COPY_WORDS) {
          failures.push({ check: copies[copy + COPY_CHECK], original: copies[copy + COPY_ORIGINAL] });
        }
        if (failures.length > 1) failures.sort((a, b) => a.check - b.check);
        const at = next * ROW_WORDS;
        const place = this.placeOf(firstRow + rows[next], firstLine + ledger[at + LINE]);
        for (const failure of failures) {
          if (ledger[at + NOTE] & EXAMPLE && !exemplified[failure.check])
            this.addExample(examples, row, place, failure);
        }
        if (!wantsQuarantine || !(ledger[at + NOTE] & SET_ASIDE)) continue;
        const reasons = this.forPeople.reasons(row, place, failures);
        if (place.part) reasons.details = [this.inPart(place, row, reasons.details.join("; "))];
        this.quarantine.appendRecord(this.reader.chunk, row, reasons);
      }
    }
    return { quarantine: this.quarantine.out.contents().slice(), examples };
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
  private reread({ text, ledger }: Picked, first: number): number {
    const records = [];
    const from = ledger[first * ROW_WORDS + START];
    const last = Math.min(ledger.length, (first + this.reader.chunk.capacity) * ROW_WORDS);
    let size = 0;
    for (let at = first * ROW_WORDS; at < last && size < this.plan.sizes.chunkBytes; at += ROW_WORDS) {
      const fault = ledger[at + NOTE] & MALFORMED ? ledger[at + NOTE] >> MARK_BITS : 0;
      records.push({ start: size, end: ledger[at + END] - from, fault });
      size = ledger[at + END] - from + 1;
    }
    this.reader.readAgain(text.subarray(from, from + size), records);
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

  private addExample(examples: Worded["examples"], row: number, place: Place, failure: Failure): void {
    const kept = examples.get(failure.check) ?? [];
    if (kept.length >= EXAMPLES_KEPT) return;
    const message = this.inPart(place, row, this.forReport.explain(row, failure));
    examples.set(failure.check, [...kept, { row: place.row, line: place.line, message }]);
  }
}
