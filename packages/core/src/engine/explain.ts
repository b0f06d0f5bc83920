// The sentence that says why a row failed a check.

import { decode } from "../bytes.ts";
import { LIMITS } from "../limits.ts";
import { NESTED, NUMBER } from "../records/chunk.ts";
import { describeFault } from "../records/faults.ts";
import { AMBIGUOUS, HAS_TIME, OTHER_KIND, STRAY, TOO_MANY_DIGITS } from "../spelling/reading.ts";
import { notationOf } from "../spelling/value.ts";
import { A_VALUE_OF, isText } from "../values/types.ts";
import { ERROR, PRESENT } from "../vector/vectors.ts";
import { code, grouped, listed, quote, shorten } from "../wording.ts";
import { columnsRead, type RowCheck } from "./checklist.ts";
import type { Inspector } from "./inspector.ts";
import type { Plan } from "./plan.ts";

export const FIRST_COPY = -1;

export interface Failure {
  /** Its position among the plan's checks. */
  check: number;
  /** For a copy of a key, the row of the batch that it repeats, or `FIRST_COPY`. */
  original?: number;
}

const CANNOT_COMPUTE = "cannot be computed, as with a division by zero";

export class Explainer {
  private readonly read: number[][];

  constructor(
    private readonly inspector: Inspector,
    private readonly plan: Plan,
    /** Whether the values of `pii` columns may be shown. */
    private readonly reveals: boolean,
  ) {
    this.read = plan.checks.map((check) => columnsRead(check, plan.contract));
  }

  explain(row: number, { check: index, original }: Failure): string {
    const { plan, inspector } = this;
    const check = plan.checks[index];
    if (check.kind === "malformed") {
      return describeFault(inspector.chunk.fault[row], plan.layout.names.length, plan.source.encoding);
    }
    if (check.kind === "type") return this.badType(row, check.index);
    const values = this.read[index].map((column) => this.cell(row, column, check));
    const given = values.length > 0 ? `, with ${listed(values)}` : "";
    if (check.kind === "derive") return `${check.column} ${CANNOT_COMPUTE}${given}`;
    if (inspector.truths[index][row] === ERROR) return `${code(check.id)} ${CANNOT_COMPUTE}${given}`;
    if (check.kind === "row") return check.column ? `${values[0]} ${check.complaint}` : `${check.complaint}${given}`;
    const repeat =
      original === undefined || original === FIRST_COPY ? "comes again later" : `repeats row ${grouped(original)}`;
    return check.column ? `${values[0]} ${repeat}` : `the key ${repeat}${given}`;
  }

  private hides(column: number): boolean {
    return !this.reveals && this.plan.contract.columns[column].pii;
  }

  private cell(row: number, column: number, check: RowCheck): string {
    const { name, type, text } = this.inspector.columns[column];
    const isSubject = check.column === name;
    if (text.state[row] !== PRESENT) return isSubject ? name : `${name} missing`;
    if (this.hides(column)) return isSubject ? name : `${name} withheld`;
    return `${name} ${isText(type) ? quote(text.get(row)) : shorten(text.get(row))}`;
  }

  private badType(row: number, column: number): string {
    const { chunk, columns } = this.inspector;
    const { name, text, verdicts } = columns[column];
    const kind = chunk.cellKind[this.plan.binding.fields[column] * chunk.capacity + row];
    const cell = decode(chunk.store.bytes, text.start[row], text.end[row]);
    const shown = verdicts[row] === OTHER_KIND ? shorten(cell.replace(/\s+/g, " ")) : quote(cell);
    return `${this.hides(column) ? name : `${name} ${shown}`} ${this.typeComplaint(column, verdicts[row], kind)}`;
  }

  private typeComplaint(index: number, verdict: number, kind: number): string {
    const column = this.plan.contract.columns[index];
    const wanted = A_VALUE_OF[column.type];
    if (verdict === OTHER_KIND) {
      return `is a JSON ${kind === NUMBER ? "number" : kind === NESTED ? "object or array" : "boolean"}, not ${wanted}`;
    }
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
