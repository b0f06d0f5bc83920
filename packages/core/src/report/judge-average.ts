// A metric beside its average over the latest published batches.

import { type Contract, fieldsOf, type MetricRule } from "../contract/model.ts";
import type { Batch } from "../monitors/batch.ts";
import { parseValue } from "../spelling/value.ts";
import type { Decimal } from "../values/decimal.ts";
import * as decimal from "../values/decimal.ts";
import { counted } from "../wording.ts";
import type { Verdict } from "./result.ts";

const MOST_PLACES = 6;

/** What `rule` measured in each of the batches that were published, oldest first. */
export function earlierValues(rule: MetricRule, contract: Contract, history: readonly Batch[]): Decimal[] {
  return history.flatMap((batch) => {
    const value = batch.published ? valueIn(batch, rule, contract) : undefined;
    return value === undefined ? [] : (parseValue(String(value), "decimal") ?? []);
  });
}

/** The profile comes first: it was kept before the check existed, and does not change when the check does. */
function valueIn({ profile }: Batch, { id, measure, over }: MetricRule, contract: Contract) {
  if (!profile) return undefined;
  if (measure.metric === "row_count") return over === "clean" ? profile.cleanRows : profile.rows;
  if (over === "clean") return profile.measured.find(({ check }) => check === id)?.value;
  const { name } = fieldsOf(contract)[measure.field];
  const column = profile.columns.find((each) => each.name === name);
  switch (measure.metric) {
    case "null_count":
      return column?.nulls;
    case "null_rate":
      return column && profile.rows > 0 ? column.nulls / profile.rows : undefined;
    case "distinct_count":
      return column?.distinct;
    default:
      return column?.[measure.metric];
  }
}

/** The message completes "row_count is 40,". `earlier` is absent in a run with no history. */
export function judgeAverage(
  value: Decimal,
  earlier: readonly Decimal[] | undefined,
  { min, max, vsAverage = 1 }: MetricRule,
  show: (average: Decimal) => string,
): Verdict {
  if (!earlier) return { outcome: "skipped", message: "and this run has no history to compare it with" };
  const batches = counted(vsAverage, "published batch", "published batches");
  if (earlier.length < vsAverage)
    return { outcome: "skipped", message: `and its average needs ${batches}, with ${earlier.length} so far` };

  const total = earlier.slice(-vsAverage).reduce(decimal.add);
  const scaled = decimal.multiply(value, decimal.of(vsAverage));
  // Multiplying out keeps a bound exact, and gives an average of zero bounds of zero.
  const beyond = (bound: Decimal) =>
    decimal.compare(scaled, decimal.multiply(bound, total)) * (total.units < 0n ? -1 : 1);
  const share =
    total.units === 0n ? "against" : `${decimal.percentage(decimal.round(decimal.divide(scaled, total), 3))} of`;
  const average = decimal.divide(total, decimal.of(vsAverage), Math.min(total.scale + 2, MOST_PLACES));
  const found = `${share} an average of ${show(decimal.reduce(average))} over the last ${batches}`;
  if (min && beyond(min) < 0)
    return { outcome: "failed", message: `${found}; the minimum is ${decimal.percentage(min)}` };
  if (max && beyond(max) > 0)
    return { outcome: "failed", message: `${found}; the maximum is ${decimal.percentage(max)}` };
  return { outcome: "passed", message: found };
}
