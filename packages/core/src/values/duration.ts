import { counted } from "../wording.ts";
import { SECONDS_A_DAY } from "./calendar.ts";
import type { Decimal } from "./decimal.ts";
import * as decimal from "./decimal.ts";

/** Months have no fixed length, so they are kept apart from seconds. */
export interface Duration {
  months: number;
  seconds: Decimal;
}

const UNITS: [spelling: RegExp, months: number, seconds: number][] = [
  [/^(s|secs?|seconds?)$/, 0, 1],
  [/^(m|mins?|minutes?)$/, 0, 60],
  [/^(h|hrs?|hours?)$/, 0, 3600],
  [/^(d|days?)$/, 0, SECONDS_A_DAY],
  [/^(w|weeks?)$/, 0, 7 * SECONDS_A_DAY],
  [/^months?$/, 1, 0],
  [/^(y|years?)$/, 12, 0],
];

/** Reads `2d`, `1h30m` or `1 day 6 hours`. */
export function parseDuration(text: string): Duration | undefined {
  const parts = [...text.toLowerCase().matchAll(/\s*(-?\d{1,9}(?:\.\d{1,9})?)\s*([a-z]+)\s*/gy)];
  if (parts.length === 0 || parts.map(([part]) => part).join("").length !== text.length) return undefined;
  const duration = { months: 0, seconds: decimal.ZERO };
  for (const [, amount, name] of parts) {
    const unit = UNITS.find(([spelling]) => spelling.test(name));
    if (!unit) return undefined;
    duration.months += Number(amount) * unit[1];
    duration.seconds = decimal.add(duration.seconds, decimal.multiply(decimal.parse(amount), decimal.of(unit[2])));
  }
  return Number.isInteger(duration.months) ? { ...duration, seconds: decimal.reduce(duration.seconds) } : undefined;
}

/** The two largest units, such as "2 days 3 hours". */
export function describeSeconds(seconds: number): string {
  const whole = Math.floor(seconds);
  const amounts = [whole / SECONDS_A_DAY, (whole / 3600) % 24, (whole / 60) % 60, whole % 60].map(Math.floor);
  const first = amounts.findIndex((amount) => amount > 0);
  if (first < 0) return "less than a second";
  return ["day", "hour", "minute", "second"]
    .flatMap((unit, i) => (i <= first + 1 && amounts[i] > 0 ? [counted(amounts[i], unit)] : []))
    .join(" ");
}
