import * as z from "zod/mini";
import { readNumber, typed } from "../../expression/build.ts";
import { PROFILES_READ } from "../../monitors/history.ts";
import { suggest } from "../../names.ts";
import { RowgateError } from "../../problem.ts";
import * as decimal from "../../values/decimal.ts";
import { COLUMN_TYPES, type ColumnType, isTime, NUMBER_TYPES, ORDERED_TYPES, TIME_TYPES } from "../../values/types.ts";
import { code, shorten } from "../../wording.ts";
import { readPercentage, readSeconds, readShare } from "../amounts.ts";
import type { Draft, Field } from "../draft.ts";
import { COLUMN_METRICS, type ColumnMetric, type Dimension, fieldsOf, type Measure } from "../model.ts";
import { about, name, text } from "../options.ts";
import { BATCH_KEYS, defineCheck, readBatchKeys } from "./define.ts";

const METRICS: Record<ColumnMetric, [takes: readonly ColumnType[], dimension: Dimension]> = {
  null_count: [COLUMN_TYPES, "completeness"],
  null_rate: [COLUMN_TYPES, "completeness"],
  distinct_count: [COLUMN_TYPES, "uniqueness"],
  min: [ORDERED_TYPES, "accuracy"],
  max: [ORDERED_TYPES, "accuracy"],
  sum: [NUMBER_TYPES, "accuracy"],
  mean: [NUMBER_TYPES, "accuracy"],
  stddev: [NUMBER_TYPES, "accuracy"],
};

const SOME_BATCHES = `must be a number of batches, from 1 to ${PROFILES_READ}`;

interface Measured {
  measure: Measure;
  dimension: Dimension;
  field?: Field;
}

/** `row_count`, `sum(total)` or `sum("line total")`. */
function readMeasure(source: string, draft: Draft): Measured {
  const [, word = source, inner = ""] = /^\s*(\w+)\s*(?:\((.*)\)\s*)?$/s.exec(source) ?? [];
  const column = inner.trim().replace(/^"(.*)"$/s, (_, quoted: string) => quoted.replaceAll('""', '"'));
  if (word === "row_count") {
    if (column) throw new RowgateError({ message: "`row_count` takes no column" });
    return { measure: { metric: word }, dimension: "completeness" };
  }
  const metric = COLUMN_METRICS.find((known) => known === word);
  if (!metric) {
    const hint = suggest(word === "avg" ? "mean" : word, ["row_count", ...COLUMN_METRICS]);
    throw new RowgateError({ message: `unknown metric ${code(shorten(word))}`, hint });
  }
  if (!column) throw new RowgateError({ message: `${code(word)} needs a column`, hint: `Write \`${word}(column)\`.` });
  const field = draft.field(column);
  const [takes, dimension] = METRICS[metric];
  typed(field.value, takes, code(word));
  return { measure: { metric, field: field.index }, dimension, field };
}

function readBound(source: string, { measure: { metric }, field }: Measured, draft: Draft): decimal.Decimal {
  if (metric === "null_rate") return readShare(source);
  if (!field || (metric !== "min" && metric !== "max")) return readNumber(source, "decimal");
  const { type } = field.value;
  return readNumber(source, isTime(type) ? type : "decimal", draft.columns.at(field.index)?.format);
}

export const metric = defineCheck({
  key: "metric",
  keys: {
    metric: about(
      `\`row_count\`, or one of ${COLUMN_METRICS.map(code).join(", ")} with a column: \`sum(total)\`.`,
      name,
    ),
    min: about("The least that it may be. A rate takes a share, such as `1%`.", text),
    max: about("The most that it may be.", text),
    vs_average: about(
      `Makes the bounds percentages of its average over this many published batches, up to ${PROFILES_READ}.`,
      z.int(SOME_BATCHES).check(z.minimum(1, SOME_BATCHES), z.maximum(PROFILES_READ, SOME_BATCHES)),
    ),
    ...BATCH_KEYS,
  },
  read(check, draft) {
    const measured = check.parse("metric", (source) => readMeasure(source, draft));
    const batch = readBatchKeys(check);
    if (!check.mentions("min") && !check.mentions("max")) {
      return check.refuse("metric", "the metric has no bound", "Give it a `min`, a `max` or both.");
    }
    if (!measured || measured.field?.value.type === "null") return undefined;
    const { measure, dimension, field } = measured;
    const vsAverage = check.get("vs_average");
    if (vsAverage && field && isTime(field.value.type) && (measure.metric === "min" || measure.metric === "max"))
      check.refuse("vs_average", "a date has no percentage", "Use a `freshness` check.");
    const isPii = field && fieldsOf(draft)[field.index]?.pii;
    if (vsAverage && isPii && !measure.metric.endsWith("_count") && measure.metric !== "null_rate")
      check.refuse("vs_average", `history keeps no ${code(measure.metric)} of a \`pii\` column`);
    const bound = check.mentions("vs_average")
      ? readPercentage
      : (source: string) => readBound(source, measured, draft);
    const [min, max] = [check.parse("min", bound), check.parse("max", bound)];
    if (min && max && decimal.compare(min, max) > 0) check.refuse("max", "no value can meet both `min` and `max`");
    return { kind: "metric", column: field?.name, dimension, measure, min, max, vsAverage, ...batch };
  },
});

export const freshness = defineCheck({
  key: "freshness",
  keys: {
    freshness: about("A date or timestamp column, whose latest value must be recent.", name),
    max_age: about("How long before the batch's time that value may be, such as `2d` or `90m`.", text),
    ...BATCH_KEYS,
  },
  read(check, draft) {
    check.require("max_age", "Say how old the latest value may be, as in `max_age: 2d`.");
    const field = check.parse("freshness", (column) => {
      const found = draft.field(column);
      typed(found.value, TIME_TYPES, "`freshness`");
      return found;
    });
    const [maxAgeSeconds, batch] = [check.parse("max_age", readSeconds), readBatchKeys(check)];
    if (!field || !maxAgeSeconds) return undefined;
    return {
      kind: "freshness",
      column: field.name,
      dimension: "timeliness",
      field: field.index,
      maxAgeSeconds,
      ...batch,
    };
  },
});
