import type { Hashed } from "../keys/hashed.ts";
import type { Decimal } from "../values/decimal.ts";
import * as decimal from "../values/decimal.ts";
import { GREATER, LESS, orderAt } from "../vector/number-kernels.ts";
import { withRegisters } from "../vector/registers.ts";
import { copyRows, Numbers, PRESENT } from "../vector/vectors.ts";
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

export class SpreadCounter {
  /** The least at 0, and the greatest at 1. */
  private readonly extremes = new Numbers(2);
  private sum = decimal.ZERO;
  /** Distances are from the first value, so that large numbers keep their variance. From an extreme, they lose digits. */
  private origin = Number.NaN;
  private distances = 0;
  private squares = 0;
  private readonly reservoir: Reservoir;

  constructor({ numbers, seed }: Sampling) {
    this.reservoir = new Reservoir(numbers, seed);
  }

  /** Takes in the extremes. */
  widen(numbers: Numbers, { near, isNarrow }: Hashed, count: number): void {
    const { extremes } = this;
    for (const row of isNarrow ? outermost(near, count) : near.subarray(0, count).keys()) {
      if (numbers.state[row] !== PRESENT) continue;
      const isFirst = Number.isNaN(this.origin);
      if (isFirst) this.origin = near[numbers.state.indexOf(PRESENT)];
      if (isFirst || orderAt(numbers, row, extremes, 0) === LESS) extremes.copy(0, numbers, row);
      if (isFirst || orderAt(numbers, row, extremes, 1) === GREATER) extremes.copy(1, numbers, row);
    }
  }

  /** Takes in the sum, the variance and a sample, once `widen` has seen the rows. */
  addUp(numbers: Numbers, near: Float64Array, count: number): void {
    const { values, distances, squares } = spreadAbout(this.origin, near, count);
    this.distances += distances;
    this.squares += squares;
    this.reservoir.add(values, values.length);
    this.sum = decimal.add(this.sum, sumOf(numbers, count));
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

/** The first rows of the least and the greatest. */
const outermost = withRegisters(({ near }) => (given: Float64Array, count: number) => {
  const rows = [0, 0];
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  copyRows(near, given, count);
  for (let row = 0; row < count; row++) {
    if (near[row] < low) {
      low = near[row];
      rows[0] = row;
    }
    if (near[row] > high) {
      high = near[row];
      rows[1] = row;
    }
  }
  return count > 0 ? rows : [];
});

/** The values that are present, and the sums of their distances from an origin and of the squares of those. */
const spreadAbout = withRegisters(({ near }) => (origin: number, given: Float64Array, count: number) => {
  let present = 0;
  let distances = 0;
  let squares = 0;
  copyRows(near, given, count);
  for (let row = 0; row < count; row++) {
    const value = near[row];
    if (Number.isNaN(value)) continue;
    near[present++] = value;
    distances += value - origin;
    squares += (value - origin) * (value - origin);
  }
  return { values: near.subarray(0, present), distances, squares };
});

const sumOf = withRegisters(({ a, rows }) => {
  // A chunk's worth of units this large adds up exactly in a double.
  const largest = 2 ** 42;
  const sums = new Float64Array(20);

  /** Adds up by scale, and lists the rows that are too large for that. Adding zero turns -0 into 0. */
  const addNarrow = (count: number) => {
    let left = 0;
    for (let row = 0; row < count; row++) {
      if (a.state[row] !== PRESENT) continue;
      if (Math.abs(a.units[row]) <= largest && a.scale[row] < sums.length) sums[a.scale[row]] += a.units[row] + 0;
      else rows[left++] = row;
    }
    return left;
  };

  return (numbers: Numbers, count: number) => {
    a.load(numbers, count);
    // A scale that no value has stays at -0, to which adding anything gives another number.
    sums.fill(-0);
    const left = addNarrow(count);
    let sum = decimal.ZERO;
    for (let scale = 0; scale < sums.length; scale++) {
      if (!Object.is(sums[scale], -0)) sum = decimal.add(sum, decimal.of(sums[scale], scale));
    }
    for (let i = 0; i < left; i++) sum = decimal.add(sum, a.get(rows[i]));
    return sum;
  };
});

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
