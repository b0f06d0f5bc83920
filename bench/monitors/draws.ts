import type { Random } from "../../packages/datagen/src/random/random.ts";

export { Random } from "../../packages/datagen/src/random/random.ts";

export const DAY = 86_400_000;
/** A Monday morning. */
export const START = Date.parse("2025-01-06T06:00:00Z");

export function uniform(random: Random, low: number, high: number): number {
  return low + (high - low) * random.fraction();
}

/** Twelve uniform draws add up to a bell of deviation 1. */
export function bell(random: Random): number {
  let total = -6;
  for (let i = 0; i < 12; i++) total += random.fraction();
  return total;
}

export function share(part: number, whole: number): string {
  return `${Number(((100 * part) / whole).toFixed(2))}%`;
}
