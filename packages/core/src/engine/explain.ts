// The sentence that says why a row failed a check.

import { decode } from "../bytes.ts";
import { columnsOf } from "../expression/tree.ts";
import { LIMITS } from "../limits.ts";
import type { Reasons } from "../output/quarantine.ts";
import { NESTED, NUMBER } from "../records/chunk.ts";
import { describeFault } from "../records/faults.ts";
import { repairOf } from "../records/layout.ts";
import { AMBIGUOUS, HAS_TIME, NOT_INSIDE_OBJECT, OTHER_KIND, STRAY, TOO_MANY_DIGITS } from "../spelling/reading.ts";
import { notationOf } from "../spelling/value.ts";
import { STOOD_FOR } from "../values/stand-ins.ts";
import { A_VALUE_OF, isText } from "../values/types.ts";
import { ERROR, FALSE, PRESENT, type Truths } from "../vector/vectors.ts";
import { code, listed, quote, shorten } from "../wording.ts";
import { columnsRead, type RowCheck } from "./checklist.ts";
import type { Inspector } from "./inspector.ts";
import type { Plan } from "./plan.ts";

export const FIRST_COPY = -1;
/** In place of the row that a copy repeats, where rows have no order. */
export const UNNUMBERED = -3;

export interface Failure {
  /** Its position among the plan's checks. */
  check: number;
  /** For a copy of a key, the row of the batch that it repeats, and otherwise `FIRST_COPY`. */
  original: number;
}

/** What a repair says of a copy whose key has not been mended. */
export const REPEATS_KEPT = "repeats a row that was kept";

const CANNOT_COMPUTE = "cannot be computed, as with a division by zero";

/** As `_row` has it. The line that a message stands beside counts from 1. */
const rowNamed = (row: number) => `row ${row} (counted from 0)`;

function describeCopy(original: number): string {
  if (original === UNNUMBERED) return "comes more than once";
  return original === FIRST_COPY ? "comes again later" : `repeats ${rowNamed(original)}`;
}

type Sentence = (row: number, original: number) => string;

export class Explainer {
  /** For each check, made when it first fails. */
  private readonly sentences = new Map<number, Sentence>();

  constructor(
    private readonly inspector: Pick<Inspector, "chunk" | "columns" | "truths">,
    private readonly plan: Plan,
    /** Whether the values of `pii` columns may be shown. */
    private readonly reveals: boolean,
  ) {}

  explain(row: number, { check, original }: Failure): string {
    let sentence = this.sentences.get(check);
    if (!sentence) {
      sentence = this.sentenceFor(this.plan.checks[check], this.inspector.truths[check]);
      this.sentences.set(check, sentence);
    }
    return sentence(row, original);
  }

  /** Those of the failures that set the row aside. */
  reasons(row: number, place: Pick<Reasons, "row" | "line">, failures: Failure[]): Reasons {
    const reasons: Reasons = { row: place.row, line: place.line, ids: [], details: [] };
    for (const failure of failures) {
      const { id, onFail } = this.plan.checks[failure.check];
      if (onFail === "warn") continue;
      reasons.ids.push(id);
      reasons.details.push(this.explain(row, failure));
    }
    return reasons;
  }

  private sentenceFor(check: RowCheck, truths: Truths): Sentence {
    const { contract, layout, source } = this.plan;
    const { fault } = this.inspector.chunk;
    if (check.kind === "malformed") return (row) => describeFault(fault[row], layout.names.length, source.encoding);
    if (check.kind === "type") return (row) => this.badType(row, check.index);
    if (check.kind === "sql") return () => `the query ${code(check.id)} returns the row`;
    const { id, column: subject } = check;
    const read = columnsRead(check, contract);
    const cells = (row: number) => listed(read.map((column) => this.cell(row, column, subject)));
    const given = (clause: string, row: number) => (read.length > 0 ? `${clause}, with ${cells(row)}` : clause);
    if (check.kind === "derive") return (row) => given(`${subject} ${CANNOT_COMPUTE}`, row);
    if (check.kind === "determined") {
      const [group, own] = check.key.map(({ value }) => columnsOf(value)[0]);
      return (row, original) =>
        `${this.cell(row, own, subject)} differs from most rows with ${this.cell(row, group, subject)}${original === UNNUMBERED ? "" : `, such as ${rowNamed(original)}`}`;
    }
    const complaint = check.kind === "row" ? check.complaint : undefined;
    return (row, original) => {
      if (truths[row] === ERROR) return given(`${code(id)} ${CANNOT_COMPUTE}`, row);
      const clause = complaint ?? (truths[row] === FALSE && repairOf(layout) ? REPEATS_KEPT : describeCopy(original));
      if (subject !== undefined) return `${this.cell(row, read[0], subject)} ${clause}`;
      return given(complaint ?? `the key ${clause}`, row);
    };
  }

  private hides(column: number): boolean {
    return !this.reveals && this.plan.contract.columns[column].pii;
  }

  private cell(row: number, column: number, subject: string | undefined): string {
    const { name, type, text } = this.inspector.columns[column];
    if (text.state[row] !== PRESENT) return subject === name ? name : `${name} missing`;
    if (this.hides(column)) return subject === name ? name : `${name} withheld`;
    return `${name} ${isText(type) ? quote(text.get(row)) : shorten(text.get(row))}`;
  }

  private badType(row: number, column: number): string {
    const { chunk, columns } = this.inspector;
    const { name, text, verdicts } = columns[column];
    const kind = chunk.cellKind[this.plan.binding.fields[column] * chunk.capacity + row];
    const cell = decode(chunk.store.bytes, text.start[row], text.end[row]);
    const shown = verdicts[row] === OTHER_KIND ? shorten(cell.replace(/\s+/g, " ")) : quote(cell);
    // An object may hold any of the record's other columns.
    const hidden = this.hides(column) || (kind === NESTED && !this.reveals) || verdicts[row] === NOT_INSIDE_OBJECT;
    const meant = kind === NUMBER && !hidden ? STOOD_FOR.get(cell) : undefined;
    if (meant) return `${name} ${meant} is not ${A_VALUE_OF[columns[column].type]}`;
    return `${hidden ? name : `${name} ${shown}`} ${this.typeComplaint(column, verdicts[row], kind)}`;
  }

  private typeComplaint(index: number, verdict: number, kind: number): string {
    const column = this.plan.contract.columns[index];
    const wanted = A_VALUE_OF[column.type];
    if (verdict === OTHER_KIND) {
      return `is a JSON ${kind === NUMBER ? "number" : kind === NESTED ? "object or array" : "boolean"}, not ${wanted}`;
    }
    if (verdict === NOT_INSIDE_OBJECT) return "is not inside an object: its parent holds another kind of value";
    if (verdict === HAS_TIME) return "has a time of day, and so is not a date";
    if (verdict === TOO_MANY_DIGITS) {
      const limit = column.type === "timestamp" ? `${LIMITS.fractionOfSecondDigits} in its fraction` : LIMITS.digits;
      return `has more digits than the limit of ${limit}`;
    }
    const spellings = notationOf(column)?.spellings;
    if (!spellings) return `is not ${wanted}${column.format === undefined ? "" : ` in the format ${column.format}`}`;
    const { spelling, rivals } = this.plan.readings[index];
    if (verdict === STRAY) return `is not spelled as the rest of its column is (${spellings[spelling]})`;
    if (verdict !== AMBIGUOUS) return `is not ${wanted}`;
    const readings = [spelling, ...rivals].slice(0, 3).map((each) => spellings[each]);
    return `is ambiguous: declare the column's \`format\` as ${listed(readings.map(quote), "or")}`;
  }
}
