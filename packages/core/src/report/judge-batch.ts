// The contract's rules about the batch as a whole.

import {
  type BatchRule,
  type Contract,
  type FreshnessRule,
  fieldsOf,
  type Measure,
  type MetricRule,
} from "../contract/model.ts";
import type { Batch } from "../monitors/batch.ts";
import { exactValue } from "../profile/describe.ts";
import { horizonOf } from "../profile/horizon.ts";
import { deviationOf, meanOf } from "../profile/spread.ts";
import { parseValue } from "../spelling/value.ts";
import { SECONDS_A_DAY } from "../values/calendar.ts";
import type { Decimal } from "../values/decimal.ts";
import * as decimal from "../values/decimal.ts";
import { describeSeconds } from "../values/duration.ts";
import { isTime } from "../values/types.ts";
import { printValue } from "../vector/print.ts";
import { earlierValues, judgeAverage } from "./judge-average.ts";
import type { Population } from "./measurements.ts";
import type { Verdict } from "./result.ts";

/** A batch's time, and the batches that came no later, oldest first. */
export interface Moment {
  now: Decimal;
  history?: readonly Batch[];
}

export function judgeBatchRule(
  rule: BatchRule,
  contract: Contract,
  population: Population,
  { now, history }: Moment,
): Verdict {
  return rule.kind === "metric"
    ? judgeMetric(rule, contract, population, history)
    : judgeAge(rule, contract, population, now);
}

function metricOf(measure: Measure, { rows, sketches, distinct }: Population): Decimal | undefined {
  if (measure.metric === "row_count") return decimal.of(rows);
  const { nulls, spread } = sketches[measure.field];
  switch (measure.metric) {
    case "null_count":
      return decimal.of(nulls);
    case "null_rate":
      return rows > 0 ? decimal.divide(decimal.of(nulls), decimal.of(rows)) : undefined;
    case "distinct_count":
      return decimal.of(distinct.get(measure.field) ?? 0);
    case "mean":
      return spread && meanOf(spread);
    case "stddev": {
      const deviation = spread && deviationOf(spread);
      return deviation === undefined ? undefined : parseValue(String(deviation), "decimal");
    }
    default:
      return spread?.[measure.metric];
  }
}

const COUNTS = ["row_count", "null_count", "null_rate", "distinct_count"];
const SHOWN_PLACES = 6;

function judgeMetric(
  rule: MetricRule,
  contract: Contract,
  population: Population,
  history?: readonly Batch[],
): Verdict {
  const { measure, min, max } = rule;
  const { metric } = measure;
  const field = "field" in measure ? fieldsOf(contract)[measure.field] : undefined;
  const name = `${metric}${field ? `(${field.name})` : ""}${rule.over === "clean" ? " of the clean rows" : ""}`;
  const value = metricOf(measure, population);
  if (!value) return { outcome: "failed", message: `${name} has no value, as there is too little to measure` };

  const isCount = COUNTS.includes(metric);
  const type = field && !isCount && isTime(field.type) ? field.type : "decimal";
  const isQuotient = metric === "mean" || metric === "null_rate";
  const show = (number: Decimal) => {
    if (metric === "null_rate") return decimal.percentage(number);
    return printValue(isQuotient ? decimal.reduce(decimal.round(number, SHOWN_PLACES)) : number, type);
  };
  const isWithheld = field?.pii && !isCount;
  const observed = isWithheld ? undefined : isQuotient ? decimal.toNumber(value) : exactValue(value, type);
  const found = isWithheld ? `${name} is` : `${name} is ${show(value)},`;
  if (rule.vsAverage !== undefined) {
    const { outcome, message } = judgeAverage(value, history && earlierValues(rule, contract, history), rule, show);
    return { outcome, observed, message: `${found} ${message}` };
  }
  if (min && decimal.compare(value, min) < 0) {
    return { outcome: "failed", observed, message: `${found} below the minimum of ${show(min)}` };
  }
  if (max && decimal.compare(value, max) > 0) {
    return { outcome: "failed", observed, message: `${found} above the maximum of ${show(max)}` };
  }
  return { outcome: "passed", observed, message: `${found} within its bounds` };
}

function judgeAge(rule: FreshnessRule, contract: Contract, { sketches }: Population, now: Decimal): Verdict {
  const { name, type, pii } = fieldsOf(contract)[rule.field];
  const { spread, latest: near } = sketches[rule.field];
  if (!spread) return { outcome: "failed", message: `${name} has no value to tell the batch's age by` };
  const hasFuture = decimal.toNumber(spread.max) > horizonOf(type, now);
  const latest = hasFuture ? parseValue(near.toFixed(3), "decimal") : spread.max;
  if (!latest) {
    const message = `every ${name} is more than a day after the batch's time`;
    return { outcome: "failed", message, hint: "If the batch's time is wrong, set it with `--at`." };
  }
  const age = decimal.subtract(now, decimal.multiply(latest, decimal.of(type === "date" ? SECONDS_A_DAY : 1)));
  const isStale = decimal.compare(age, rule.maxAgeSeconds) > 0;
  const outcome = isStale ? "failed" : "passed";
  const allowed = describeSeconds(decimal.toNumber(rule.maxAgeSeconds));
  const hint = hasFuture ? "Values more than a day after the batch's time are not counted." : undefined;
  if (pii)
    return { outcome, hint, message: `the latest ${name} is ${isStale ? "more" : "no more"} than ${allowed} old` };
  const seconds = decimal.toNumber(age);
  const when = seconds < 0 ? "after the batch's time" : `${describeSeconds(seconds)} old`;
  const message = `the latest ${name} is ${printValue(decimal.reduce(latest), type)}, ${when}, and \`max_age\` is ${allowed}`;
  return { outcome, observed: seconds, message, hint };
}
