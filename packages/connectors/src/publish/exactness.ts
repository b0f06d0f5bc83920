// A value that a table cannot hold exactly is an error. The audit finds most, and the rest are looked for here.

import { code, quote, RowgateError } from "@rowgate/core";
import { isNumber } from "@rowgate/core/values";
import { recordsOf } from "../delimited-text.ts";
import { piecesOf } from "../files/pieces.ts";
import type { CsvFile, Pair, Target } from "./target.ts";

const MICROSECOND_PLACES = 6;
const WIDER_HINT = "Give the column a wider type, round the value in the contract, or set such rows aside with a rule.";
const ZERO_HINT =
  "It has a zero byte. Take it out of the source, or set such rows aside with a `pattern` such as `[^\\x00]*`.";

interface Risk {
  altered: RegExp;
  hint?: string;
}

/** The quarantined rows in order, some at a time. */
type SetAside = Iterable<{ row: number }[]>;

/**
 * Text comes back from a column of another type in that type's spelling, so the audit cannot compare it as text.
 * A zero byte would cut text short, or be refused by a database that cannot say in which row it is.
 */
export function refuseAlteredText(target: Target, pairs: Pair[], clean: CsvFile, setAside: SetAside): void {
  const hasZero = hasZeroByte(clean);
  const risks = pairs.flatMap((pair, field) =>
    [riskOf(pair), zeroRiskOf(pair, hasZero)].flatMap((risk) => (risk ? { pair, field, ...risk } : [])),
  );
  if (risks.length === 0) return;
  let before = 0;
  for (const records of recordsOf(clean.disk, clean.file, clean.layout)) {
    for (const { pair, field, altered, hint } of risks) {
      const at = records.findIndex(({ cells }) => altered.test(cells[field]));
      if (at < 0) continue;
      throw inexact(target, pair, { value: records[at].cells[field], row: sourceRowOf(before + at, setAside), hint });
    }
    before += records.length;
  }
}

function hasZeroByte({ disk, file, layout }: CsvFile): boolean {
  for (const piece of piecesOf(disk, file, layout.start, layout.end)) if (piece.includes(0)) return true;
  return false;
}

function sourceRowOf(cleanRow: number, setAside: SetAside): number {
  let found = cleanRow;
  for (const some of setAside) for (const { row } of some) if (row <= found) found++;
  return found;
}

/** PostgreSQL's `jsonb` undoes escapes, so it cannot hold `\u0000` either. */
function zeroRiskOf({ column }: Pair, hasZero: boolean): Risk | undefined {
  if (column.stored === "jsonb")
    return { altered: /\0|(?<!\\)(\\\\)*\\u0000/, hint: "It has a zero character. Make the table's column text." };
  return hasZero ? { altered: /\0/, hint: ZERO_HINT } : undefined;
}

function riskOf({ type, column }: Pair): Risk | undefined {
  if (type !== "string") return undefined;
  if (isNumber(column.type ?? type)) {
    const hint = "It would lose its leading zeros. Make the table's column text, or the contract's a number.";
    return { altered: /^[-+]?0\d/, hint };
  }
  const [isTime, places = MICROSECOND_PLACES] = /^(?:time|interval)(?:\((\d)\)| with|$)/.exec(column.stored) ?? [];
  return isTime ? { altered: new RegExp(`:\\d\\d\\.\\d{${places}}0*[1-9]`) } : undefined;
}

export function inexact(
  target: Target,
  { name, pii, column }: Pair,
  { value, row, hint = WIDER_HINT }: { value?: string | null; row?: number; hint?: string },
): RowgateError {
  const what = pii || typeof value !== "string" ? `a value of ${code(name)}` : `${name} ${quote(value)}`;
  const where = row === undefined ? "" : `, in row ${row} (counted from 0)`;
  const message = `${target.shown} cannot hold ${what} exactly as ${column.stored || "it is"}${where}, and is left as it was`;
  return new RowgateError({ message, hint });
}
