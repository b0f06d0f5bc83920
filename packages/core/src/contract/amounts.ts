// Quantities that several keys take. Each reader throws a `RowgateError` for text that is not one.

import { readNumber } from "../expression/build.ts";
import { RowgateError } from "../problem.ts";
import type { Decimal } from "../values/decimal.ts";
import * as decimal from "../values/decimal.ts";
import { parseDuration } from "../values/duration.ts";
import { quote } from "../wording.ts";

function readRatio(text: string): Decimal {
  if (!text.endsWith("%")) return readNumber(text, "decimal");
  return decimal.multiply(readNumber(text.slice(0, -1), "decimal"), decimal.of(1, 2));
}

/** `5%` or `0.05`, as a fraction of 1. */
export function readShare(text: string): Decimal {
  const share = readRatio(text);
  if (share.units >= 0n && decimal.compare(share, decimal.of(1)) <= 0) return share;
  throw new RowgateError({ message: `${quote(text)} is not a share`, hint: "Write one from `0%` to `100%`." });
}

/** `50%` or `200%` of something. A bare `50` could be meant as either a percentage or a count. */
export function readPercentage(text: string): Decimal {
  const ratio = text.endsWith("%") ? readRatio(text) : undefined;
  if (ratio && ratio.units >= 0n) return ratio;
  const hint = "With `vs_average`, write bounds as in `min: 50%` and `max: 200%`.";
  throw new RowgateError({ message: `${quote(text)} is not a percentage of the average`, hint });
}

/** `2d` or `1h30m`, in seconds. */
export function readSeconds(text: string): Decimal {
  const duration = parseDuration(text);
  if (duration?.months === 0 && duration.seconds.units >= 0n) return duration.seconds;
  const hint = "Write it in seconds, minutes, hours, days or weeks, as in `90m`, `2d` or `1d 6h`.";
  throw new RowgateError({ message: `${quote(text)} is not a fixed length of time`, hint });
}
