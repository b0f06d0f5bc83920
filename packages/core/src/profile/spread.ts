import type { Decimal } from "../values/decimal.ts";
import * as decimal from "../values/decimal.ts";
import { EQUAL, GREATER, LESS, orderAt } from "../vector/number-kernels.ts";
import { Numbers, PRESENT } from "../vector/vectors.ts";
import { Reservoir, type Sample } from "./sample.ts";
import type { Sampling } from "./sketch.ts";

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

/** A chunk's worth of these adds up exactly in a double. */
const SUMMED_UNITS = 2 ** 42;
const SUMMED_SCALES = 20;
/** A double this far inside the extremes is surely no new one. */
const MARGIN = 1e-12;

export class SpreadCounter {
  /** The least at 0, and the greatest at 1. */
  private readonly extremes = new Numbers(2);
  private low = Number.POSITIVE_INFINITY;
  private high = Number.NEGATIVE_INFINITY;
  private sum = decimal.ZERO;
  /** Distances are from the first value, so that large numbers that differ little keep their variance. */
  private origin = Number.NaN;
  private distances = 0;
  private squares = 0;
  private readonly sums = new Float64Array(SUMMED_SCALES);
  private readonly reservoir: Reservoir;
  private readonly spare: Float64Array;

  constructor({ numbers, seed, spare }: Sampling) {
    this.reservoir = new Reservoir(numbers, seed);
    this.spare = spare;
  }

  /** Takes in the extremes. `near` has the double nearest to each value. */
  widen(state: Uint8Array, numbers: Numbers, near: Float64Array, count: number): void {
    const { extremes } = this;
    for (let row = this.nextOutlying(state, near, 0, count); row < count; ) {
      const value = near[row];
      if (Number.isNaN(this.origin)) {
        this.origin = value;
        extremes.copy(0, numbers, row);
        extremes.copy(1, numbers, row);
      }
      if (value <= this.low && this.takesOver(numbers, row, 0, LESS)) this.low = edgeOf(value, 1);
      if (value >= this.high && this.takesOver(numbers, row, 1, GREATER)) this.high = edgeOf(value, -1);
      row = this.nextOutlying(state, near, row + 1, count);
    }
  }

  private nextOutlying(state: Uint8Array, near: Float64Array, from: number, count: number): number {
    const { low, high } = this;
    let row = from;
    while (row < count && ((near[row] > low && near[row] < high) || state[row] !== PRESENT)) row++;
    return row;
  }

  /** Whether the value is now that extreme. */
  private takesOver(numbers: Numbers, row: number, end: number, outward: number): boolean {
    const order = orderAt(numbers, row, this.extremes, end);
    if (order === outward) this.extremes.copy(end, numbers, row);
    return order === outward || order === EQUAL;
  }

  /** Takes in the sum, the variance and a sample, once `widen` has seen the rows. */
  addUp(state: Uint8Array, numbers: Numbers, near: Float64Array, count: number): void {
    const { sums, spare, origin } = this;
    const { units, scale } = numbers;
    let present = 0;
    let distances = 0;
    let squares = 0;
    let scalesSeen = 0;
    let isAll = true;
    let places = 0;
    let sum = 0;
    for (let row = 0; row < count; row++) {
      if (state[row] !== PRESENT) continue;
      const distance = near[row] - origin;
      spare[present++] = near[row];
      distances += distance;
      squares += distance * distance;
      if (isSummable(units[row], scale[row])) {
        // Most columns have one scale, whose sum then stays in a register.
        if (scale[row] !== places) {
          sums[places] += sum;
          sum = 0;
          places = scale[row];
        }
        sum += units[row];
        scalesSeen |= 1 << places;
      } else isAll = false;
    }
    sums[places] += sum;
    this.distances += distances;
    this.squares += squares;
    this.reservoir.add(spare, present);
    for (let each = 0; scalesSeen >> each !== 0; each++) if (scalesSeen & (1 << each)) this.carry(each);
    for (let row = 0; !isAll && row < count; row++) {
      if (state[row] === PRESENT && !isSummable(units[row], scale[row]))
        this.sum = decimal.add(this.sum, numbers.get(row));
    }
  }

  private carry(scale: number): void {
    this.sum = decimal.add(this.sum, decimal.of(this.sums[scale], scale));
    this.sums[scale] = 0;
  }

  result(count: number): Spread | undefined {
    const { extremes, distances } = this;
    if (count === 0) return undefined;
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

function isSummable(units: number, scale: number): boolean {
  return Math.abs(units) <= SUMMED_UNITS && scale < SUMMED_SCALES;
}

function edgeOf(value: number, inward: number): number {
  return value + inward * Math.abs(value) * MARGIN;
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
