// A value that a table cannot hold exactly is an error. The audit finds most, and the rest are looked for here.

import { code, quote, RowgateError } from "@rowgate/core";
import { isNumber } from "@rowgate/core/values";
import { recordsOf } from "../delimited-text.ts";
import type { CsvFile, Pair, Target } from "./target.ts";

const MICROSECOND_PLACES = 6;

/** Text comes back from a column of another type in that type's spelling, so the audit cannot compare it as text. */
export function refuseAlteredText(target: Target, pairs: Pair[], { disk, file, layout }: CsvFile): void {
  const risks = pairs.flatMap((pair, field) => {
    const risk = riskOf(pair);
    return risk ? [{ pair, field, ...risk }] : [];
  });
  if (risks.length === 0) return;
  for (const records of recordsOf(disk, file, layout)) {
    for (const { pair, field, altered, hint } of risks) {
      const record = records.find(({ cells }) => altered.test(cells[field]));
      if (record) throw inexact(target, pair, record.cells[field], hint);
    }
  }
}

function riskOf({ type, column }: Pair): { altered: RegExp; hint?: string } | undefined {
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
  value?: string | null,
  hint = "Give the column a wider type, round the value in the contract, or set such rows aside with a rule.",
): RowgateError {
  const what = pii || typeof value !== "string" ? `a value of ${code(name)}` : `${name} ${quote(value)}`;
  const message = `${target.shown} cannot hold ${what} exactly as ${column.stored || "it is"}, and is left as it was`;
  return new RowgateError({ message, hint });
}
