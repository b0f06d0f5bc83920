// One mistyped year must not make a stale batch look fresh, so freshness counts only the times up to a horizon.

import { type Contract, fieldsOf } from "../contract/model.ts";
import { SECONDS_A_DAY } from "../values/calendar.ts";
import * as decimal from "../values/decimal.ts";
import type { ColumnType } from "../values/types.ts";

/** In the type's own unit. A local time that is read as UTC may be most of a day ahead of the batch's. */
export function horizonOf(type: ColumnType, now: decimal.Decimal): number {
  const seconds = Number(decimal.print(now)) + SECONDS_A_DAY;
  return type === "date" ? seconds / SECONDS_A_DAY : seconds;
}

/** For each field that a rule of freshness reads. */
export function horizonsOf(contract: Contract, now: decimal.Decimal): Map<number, number> {
  const read = contract.rules.flatMap((rule) => (rule.kind === "freshness" ? rule.field : []));
  return new Map(read.map((field) => [field, horizonOf(fieldsOf(contract)[field].type, now)]));
}

export function latestUpTo(horizon: number, near: Float64Array, count: number): number {
  let latest = Number.NEGATIVE_INFINITY;
  for (let row = 0; row < count; row++) {
    if (near[row] > latest && near[row] <= horizon) latest = near[row];
  }
  return latest;
}
