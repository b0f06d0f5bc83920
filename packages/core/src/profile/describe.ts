import { encode } from "../bytes.ts";
import type { ColumnProfile } from "../report/schema.ts";
import { HAS_TIME, UNREADABLE } from "../spelling/reading.ts";
import { readerFor } from "../spelling/value.ts";
import type { Decimal } from "../values/decimal.ts";
import * as decimal from "../values/decimal.ts";
import { type ColumnType, isNumber, isText, isTime } from "../values/types.ts";
import { printValue } from "../vector/print.ts";
import { Numbers } from "../vector/vectors.ts";
import { shorten } from "../wording.ts";
import { quantilesOf } from "./sample.ts";
import type { Sketch } from "./sketch.ts";
import { deviationOf, meanOf, type Spread } from "./spread.ts";
import { distinctOf, type Variety } from "./variety.ts";

const MOST_TOP_VALUES = 50;
const NEARLY_ALL = 0.95;
const LIKELY_TYPES = ["integer", "decimal", "date", "timestamp", "boolean"] as const;

export interface Profiled extends Pick<ColumnProfile, "name" | "type" | "origin"> {
  pii: boolean;
}

/** A number where a double holds it exactly enough to print it back, and otherwise text. */
export function exactValue(value: Decimal, type: ColumnType = "decimal"): number | string {
  if (isTime(type)) return printValue(value, type);
  const text = decimal.print(decimal.reduce(value));
  return String(Number(text)) === text ? Number(text) : decimal.print(value);
}

/** `rows` counts the well-formed records. */
export function describeColumn({ pii, ...column }: Profiled, sketch: Sketch, rows: number): ColumnProfile {
  const { values, nulls, variety, spread } = sketch;
  const { type } = column;
  const counts = {
    nulls,
    null_rate: rows > 0 ? nulls / rows : 0,
    invalid: rows - values - nulls,
    distinct: distinctOf(variety, values),
  };
  const looksLike = column.origin === "extra" ? { looks_like: likelyType(sketch.firsts) } : {};
  if (pii) return { ...column, ...looksLike, pii, ...counts };
  return {
    ...column,
    ...looksLike,
    ...counts,
    ...(spread && type !== "boolean" && { min: exactValue(spread.min, type), max: exactValue(spread.max, type) }),
    ...(spread && isNumber(type) && describeNumbers(spread)),
    ...(isText(type) && values > 0 && { min_length: sketch.shortest, max_length: sketch.longest }),
    top: values > 0 ? topOf(variety) : undefined,
  };
}

function describeNumbers(spread: Spread): Partial<ColumnProfile> {
  const quantile = quantilesOf(spread.samples);
  const [p05, p25, p50, p75, p95] = [0.05, 0.25, 0.5, 0.75, 0.95].map((p) => Number(quantile(p).toPrecision(12)));
  return {
    sum: exactValue(spread.sum),
    mean: Number(decimal.print(meanOf(spread))),
    stddev: deviationOf(spread),
    quantiles: { p05, p25, p50, p75, p95 },
  };
}

function topOf({ frequencies }: Variety): ColumnProfile["top"] {
  return (
    frequencies &&
    [...frequencies.values()]
      .sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1))
      .slice(0, MOST_TOP_VALUES)
      .map(({ value, count }) => ({ value: shorten(value), count }))
  );
}

function likelyType(texts: readonly string[]): ColumnType | undefined {
  const [cells, out] = [texts.map(encode), new Numbers(1)];
  return LIKELY_TYPES.find((type) => {
    const reader = readerFor(type, undefined);
    const verdicts = cells.map((cell) => reader.read(cell, 0, cell.length, out, 0));
    const fitting = verdicts.filter((verdict) => verdict !== UNREADABLE && verdict !== HAS_TIME);
    return cells.length > 0 && fitting.length >= NEARLY_ALL * cells.length;
  });
}
