// Bounds that leave room to grow. A batch's own least and greatest values would reject the next one.

import { isNumber } from "../values/types.ts";
import { type Field, numberAt, placesOf } from "./field.ts";
import type { Hint } from "./hints.ts";
import { type KeyProposal, toleranceFor } from "./proposal.ts";
import { percent, quantile, rowsWith } from "./tally.ts";

const FEWEST_NUMBERS = 30;
const MANY_NUMBERS = 500;
const MOST_NEGATIVE = 0.04;
const ROOM = 10;
/** A value that is this many times the next is a slip or a placeholder, such as 999999. */
const LEAP = 50;

interface Scale {
  hint: Hint;
  min: number;
  max: number;
  /** Where a name fits several scales, the values must reach this one's upper end. */
  reaches?: number;
}

const SCALES: Scale[] = [
  { hint: "latitude", min: -90, max: 90 },
  { hint: "longitude", min: -180, max: 180 },
  { hint: "age", min: 0, max: 130, reaches: 18 },
  { hint: "month", min: 1, max: 12, reaches: 12 },
  { hint: "hour", min: 0, max: 24, reaches: 23 },
  ...[5, 10, 100].map((max): Scale => ({ hint: "rating", min: 0, max, reaches: 0.9 * max })),
];

/** A quantity with ends of its own has no need of room to grow. */
function proposeEnds(field: Field, sorted: Float64Array): KeyProposal[] | undefined {
  for (const { hint, min, max, reaches = min } of SCALES.filter(({ hint }) => field.hints(hint))) {
    const inside = sorted.filter((value) => value >= min && value <= max);
    if (inside.length < 0.97 * sorted.length || inside[inside.length - 1] < reaches) continue;
    // Ratings thin out towards the top, so those that run a little past it are on a longer scale.
    if (hint === "rating" && sorted.filter((value) => value > max && value <= 2 * max).length > 0.01 * sorted.length)
      continue;
    const evidence = `${percent(inside.length, sorted.length)} are from ${min} to ${max}, as its name suggests`;
    const tolerance = toleranceFor(sorted.length - inside.length, field);
    return Object.entries({ min, max }).map(([key, value]) => ({ field, key, value, evidence, tolerance }));
  }
  return undefined;
}

function proposeFloor(field: Field, sorted: Float64Array): KeyProposal[] {
  const [negatives, positives] = [sorted.filter((value) => value < 0), sorted.filter((value) => value > 0)];
  if (field.hints("signed") || positives.length === 0 || negatives.length > MOST_NEGATIVE * sorted.length + 1)
    return [];
  // A wrong sign mirrors the usual values. Those of a quantity that really crosses zero are close to it.
  const isMirror = -quantile(negatives, 0.5) >= quantile(positives, 0.15);
  if (negatives.length > 0 && !isMirror && !field.hints("count", "money")) return [];
  const zeros = sorted.length - negatives.length - positives.length;
  const ones = positives.filter((value) => value === 1).length;
  // A count that is often 1 would often be 0 too, if it could be.
  const startsAtOne =
    field.type === "integer" &&
    ones >= Math.max(10, 8 * zeros) &&
    zeros <= (field.hints("count") ? 0.03 * sorted.length : 0);
  const misfits = negatives.length + (startsAtOne ? zeros : 0);
  const evidence = `${percent(sorted.length - misfits, sorted.length)} are ${startsAtOne ? "above 0" : "0 or more"}`;
  return [{ field, key: startsAtOne ? "gt" : "min", value: 0, evidence, tolerance: toleranceFor(misfits, field) }];
}

function proposeCeiling(field: Field, sorted: Float64Array): KeyProposal[] {
  // Among few values, one that dwarfs the rest may be real, unless it is all nines.
  const isSuspect = sorted.length >= MANY_NUMBERS || /^9{3,}$/.test(String(sorted.at(-1)));
  let top = isSuspect ? Math.floor(0.98 * sorted.length) : sorted.length - 1;
  while (top + 1 < sorted.length && (sorted[top] <= 0 || sorted[top + 1] < LEAP * sorted[top])) top++;
  const usual = sorted[top];
  // Where the largest dwarf the typical, as with populations, the next batch may hold anything.
  if (field.pii || usual <= 0 || usual > 1e12 || usual > 200 * quantile(sorted, 0.75)) return [];
  const power = 10 ** Math.floor(Math.log10(ROOM * usual));
  const value = Math.max(1, power * ([1, 2, 5].find((step) => step * power >= ROOM * usual) ?? 10));
  const misfits = sorted.filter((number) => number > value).length;
  const evidence = `room to grow: the usual values reach ${Number(usual.toPrecision(12))}`;
  return [{ field, key: "max", value, evidence, tolerance: misfits > 0 ? toleranceFor(misfits, field) : 0 }];
}

/** A counter or a running total would outgrow any ceiling. */
function keepsRising({ values, present }: Field, numbers: Float64Array): boolean {
  const rises = numbers.filter((number, row) => number > numbers[row - 1]).length;
  return Math.min(rises + 1, values.length) >= 0.97 * present;
}

function proposeScale(field: Field): KeyProposal[] {
  const inCents = rowsWith(field, (value) => /[.,]\d\d\D*$/.test(value));
  if (field.type !== "decimal" || !field.hints("money") || inCents < 0.98 * field.present || placesOf(field) > 2)
    return [];
  const evidence = `${percent(inCents, field.present)} are written with 2 places`;
  return [{ field, key: "scale", value: 2, evidence, tolerance: toleranceFor(field.present - inCents, field) }];
}

export function proposeRange(field: Field): KeyProposal[] {
  if (!isNumber(field.type) || field.fits < FEWEST_NUMBERS || field.hints("key", "serial", "code", "kind", "year"))
    return [];
  const all = new Float64Array(field.rows).map((_, row) => numberAt(field, row));
  const sorted = all.filter(Number.isFinite).sort();
  if (sorted.length < FEWEST_NUMBERS) return [];
  return (
    proposeEnds(field, sorted) ?? [
      ...proposeFloor(field, sorted),
      ...(keepsRising(field, all) ? [] : proposeCeiling(field, sorted)),
      ...proposeScale(field),
    ]
  );
}
