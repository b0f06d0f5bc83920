import type { Decimal } from "../values/decimal.ts";
import * as decimal from "../values/decimal.ts";
import { GREATER, LESS, orderAt } from "../vector/number-kernels.ts";
import { Numbers } from "../vector/vectors.ts";
import { Reservoir, type Sample } from "./sample.ts";

/** Where some numbers or times lie. The extremes and the sum are exact. */
export interface Spread {
  count: number;
  min: Decimal;
  max: Decimal;
  sum: Decimal;
  mean: number;
  /** The sum of the squared distances from the mean. */
  squares: number;
  samples: Sample[];
}

/** Two sums below this add up exactly in a double. */
const HALF_SAFE = 2 ** 52;
const SUMMED_SCALES = 20;
/** A double this far inside the extremes is surely no new one. */
const MARGIN = 1e-12;

export class SpreadCounter {
  private count = 0;
  /** The least at 0, and the greatest at 1. */
  private readonly extremes = new Numbers(2);
  private low = Number.POSITIVE_INFINITY;
  private high = Number.NEGATIVE_INFINITY;
  private sum = decimal.ZERO;
  private readonly sums = new Float64Array(SUMMED_SCALES);
  private scalesSeen = 0;
  /** Distances are from the first value, so that large numbers that differ little keep their variance. */
  private origin = 0;
  private distances = 0;
  private squares = 0;
  private readonly reservoir: Reservoir;

  constructor(sampleSize: number, seed: number) {
    this.reservoir = new Reservoir(sampleSize, seed);
  }

  /** `near` has the double nearest to the value in each of `rows`. */
  add(numbers: Numbers, rows: Int32Array, near: Float64Array, count: number): void {
    if (count === 0) return;
    if (this.count === 0) {
      this.origin = near[0];
      for (const end of [0, 1]) this.extremes.set(end, numbers.get(rows[0]));
    }
    this.count += count;
    const { origin } = this;
    let { low, high, distances, squares } = this;
    for (let i = 0; i < count; i++) {
      const value = near[i];
      if (value <= low && this.extends(numbers, rows[i], 0, LESS)) low = value + Math.abs(value) * MARGIN;
      if (value >= high && this.extends(numbers, rows[i], 1, GREATER)) high = value - Math.abs(value) * MARGIN;
      distances += value - origin;
      squares += (value - origin) * (value - origin);
    }
    Object.assign(this, { low, high, distances, squares });
    this.addUp(numbers, rows, count);
    this.reservoir.add(near, count);
  }

  /** Whether the value is now that extreme. */
  private extends(numbers: Numbers, row: number, end: number, outward: number): boolean {
    const order = orderAt(numbers, row, this.extremes, end);
    if (order === outward) this.extremes.copy(end, numbers, row);
    return order !== (LESS | GREATER) - outward;
  }

  private addUp(numbers: Numbers, rows: Int32Array, count: number): void {
    const { sums } = this;
    let scalesSeen = 0;
    for (let i = 0; i < count; i++) {
      const units = numbers.units[rows[i]];
      const scale = numbers.scale[rows[i]];
      if (Math.abs(units) > HALF_SAFE || scale >= SUMMED_SCALES) {
        this.sum = decimal.add(this.sum, numbers.get(rows[i]));
        continue;
      }
      scalesSeen |= 1 << scale;
      sums[scale] += units;
      if (Math.abs(sums[scale]) > HALF_SAFE) this.carry(scale);
    }
    this.scalesSeen |= scalesSeen;
  }

  private carry(scale: number): void {
    this.sum = decimal.add(this.sum, decimal.of(this.sums[scale], scale));
    this.sums[scale] = 0;
  }

  result(): Spread | undefined {
    const { count, extremes, distances } = this;
    if (count === 0) return undefined;
    for (let scale = 0; scale < SUMMED_SCALES; scale++) if (this.scalesSeen & (1 << scale)) this.carry(scale);
    return {
      count,
      min: extremes.get(0),
      max: extremes.get(1),
      sum: this.sum,
      mean: this.origin + distances / count,
      squares: Math.max(0, this.squares - distances ** 2 / count),
      samples: [this.reservoir.result()],
    };
  }
}

/** Variances combine as Chan, Golub and LeVeque showed. */
export function mergeSpread(into: Spread, other: Spread): void {
  const count = into.count + other.count;
  const gap = other.mean - into.mean;
  into.squares += other.squares + (gap * gap * into.count * other.count) / count;
  into.mean += (gap * other.count) / count;
  into.count = count;
  if (decimal.compare(other.min, into.min) < 0) into.min = other.min;
  if (decimal.compare(other.max, into.max) > 0) into.max = other.max;
  into.sum = decimal.add(into.sum, other.sum);
  into.samples.push(...other.samples);
}

export function meanOf({ sum, count }: Spread): Decimal {
  return decimal.divide(sum, decimal.of(count), sum.scale + decimal.QUOTIENT_PLACES);
}

/** Of a sample, to the 12 digits that floating point can vouch for. */
export function deviationOf({ squares, count }: Spread): number | undefined {
  return count > 1 ? Number(Math.sqrt(squares / (count - 1)).toPrecision(12)) : undefined;
}
