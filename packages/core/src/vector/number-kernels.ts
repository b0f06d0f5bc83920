// Each kernel is one loop over a chunk. It works in doubles while they are exact, and in BigInt past that.

import type { Decimal } from "../values/decimal.ts";
import * as decimal from "../values/decimal.ts";
import { withRegisters } from "./registers.ts";
import {
  copyRows,
  FAILED,
  FALSE,
  type Numbers,
  PRESENT,
  powerOfTen,
  SAFE,
  TRUE,
  type Truths,
  truthWithout,
} from "./vectors.ts";

type Loop = (count: number, option: number) => void;

/** Makes a kernel of a loop from registers to a register. It may have one option, and need not read `b`. */
function kernel(make: (out: Numbers, a: Numbers, b: Numbers) => Loop) {
  return withRegisters(({ result, a, b }) => {
    const loop = make(result, a, b);
    return (out: Numbers, first: Numbers, second: Numbers | undefined, count: number, option = 0) => {
      result.standIn(out);
      a.load(first, count);
      if (second) b.load(second, count);
      loop(count, option);
      out.load(result, count);
    };
  });
}

/** The option is the sign of `b`. */
export const add = kernel((out, a, b) => (count, sign) => {
  for (let row = 0; row < count; row++) {
    out.state[row] = a.state[row] | b.state[row];
    if (out.state[row] !== PRESENT) continue;
    const scale = Math.max(a.scale[row], b.scale[row]);
    const x = a.units[row] * powerOfTen(scale - a.scale[row]);
    const y = b.units[row] * powerOfTen(scale - b.scale[row]);
    if (Math.abs(x) + Math.abs(y) <= SAFE) {
      out.units[row] = x + sign * y;
      out.scale[row] = scale;
    } else out.set(row, (sign > 0 ? decimal.add : decimal.subtract)(a.get(row), b.get(row)));
  }
});

/** As many as the digits of the largest double. */
const MOST_PLACES = 308;

export const multiply = kernel((out, a, b) => (count) => {
  for (let row = 0; row < count; row++) {
    out.state[row] = a.state[row] | b.state[row];
    if (out.state[row] !== PRESENT) continue;
    const product = a.units[row] * b.units[row];
    if (Math.abs(product) <= SAFE) {
      out.units[row] = product;
      out.scale[row] = a.scale[row] + b.scale[row];
    } else out.set(row, decimal.multiply(a.get(row), b.get(row)));
    // Each squaring doubles the digits, so without an end a few derived columns could take for ever.
    if (Math.abs(product) === Infinity || out.scale[row] > MOST_PLACES) out.state[row] = FAILED;
  }
});

function divisionState(a: Numbers, b: Numbers, row: number): number {
  const state = a.state[row] | b.state[row];
  return state === PRESENT && b.units[row] === 0 ? FAILED : state;
}

export function divide(out: Numbers, a: Numbers, b: Numbers, count: number): void {
  for (let row = 0; row < count; row++) {
    out.state[row] = divisionState(a, b, row);
    if (out.state[row] === PRESENT) out.set(row, decimal.divide(a.get(row), b.get(row)));
  }
}

export function remainder(out: Numbers, a: Numbers, b: Numbers, count: number): void {
  for (let row = 0; row < count; row++) {
    out.state[row] = divisionState(a, b, row);
    if (out.state[row] !== PRESENT) continue;
    if (a.scale[row] === b.scale[row] && Math.abs(a.units[row]) + Math.abs(b.units[row]) <= SAFE) {
      out.units[row] = a.units[row] % b.units[row];
      out.scale[row] = a.scale[row];
    } else out.set(row, decimal.remainder(a.get(row), b.get(row)));
  }
}

export const absolute = kernel((out, a) => (count) => {
  for (let row = 0; row < count; row++) {
    out.state[row] = a.state[row];
    out.units[row] = Math.abs(a.units[row]);
    out.scale[row] = a.scale[row];
    if (out.units[row] <= SAFE || out.state[row] !== PRESENT) continue;
    out.set(row, a.units[row] < 0 ? decimal.negate(a.get(row)) : a.get(row));
  }
});

export const round = kernel((out, a) => (count, places) => {
  for (let row = 0; row < count; row++) {
    out.state[row] = a.state[row];
    if (out.state[row] !== PRESENT) continue;
    const dropped = a.scale[row] - places;
    const step = powerOfTen(Math.max(dropped, 0));
    const size = Math.abs(a.units[row]) * powerOfTen(Math.max(-dropped, 0));
    if (places >= 0 && size + step <= SAFE) {
      const rounded = dropped > 0 ? Math.floor((size + step / 2) / step) : size;
      out.units[row] = a.units[row] < 0 ? -rounded : rounded;
      out.scale[row] = places;
    } else out.set(row, decimal.round(a.get(row), places));
  }
});

/** The whole part of a cell, rounded down, as a double: exact up to `SAFE`. */
export function floorAt(a: Numbers, row: number): number {
  const exact = Math.abs(a.units[row]) <= SAFE && a.scale[row] <= 22;
  return exact ? Math.floor(a.units[row] / powerOfTen(a.scale[row])) : Number(decimal.floor(a.get(row)).units);
}

export function floor(out: Numbers, a: Numbers, count: number): void {
  for (let row = 0; row < count; row++) {
    out.state[row] = a.state[row];
    if (out.state[row] !== PRESENT) continue;
    out.units[row] = floorAt(a, row);
    out.scale[row] = 0;
    if (Math.abs(out.units[row]) > SAFE) out.set(row, decimal.floor(a.get(row)));
  }
}

export function fill(out: Numbers, value: Decimal): void {
  for (let row = 0; row < out.state.length; row++) out.set(row, value);
}

export const LESS = 1;
export const EQUAL = 2;
export const GREATER = 4;

/** `LESS`, `EQUAL` or `GREATER`. */
export function orderAt(a: Numbers, i: number, b: Numbers, j: number): number {
  const scale = Math.max(a.scale[i], b.scale[j]);
  const x = a.units[i] * powerOfTen(scale - a.scale[i]);
  const y = b.units[j] * powerOfTen(scale - b.scale[j]);
  const size = Math.abs(x) + Math.abs(y);
  // Doubles that are only near their values still settle the order when they are far enough apart.
  if (size <= SAFE || Math.abs(x - y) > size * 1e-12) return x < y ? LESS : x > y ? GREATER : EQUAL;
  return 2 ** (decimal.compare(a.get(i), b.get(j)) + 1);
}

/** `accepted` is the orders that make the comparison true, joined with `|`. */
export const compare = withRegisters(({ a, b, truths }) => {
  const loop = (count: number, accepted: number) => {
    for (let row = 0; row < count; row++) {
      const state = a.state[row] | b.state[row];
      const x = a.units[row];
      const y = b.units[row];
      // Units compare as they are at one scale, and against zero at any.
      const direct = (a.scale[row] === b.scale[row] || y === 0) && Math.abs(y) <= SAFE;
      if (state !== PRESENT) truths[row] = truthWithout(state);
      else if (direct) truths[row] = (x < y ? LESS : x > y ? GREATER : EQUAL) & accepted ? TRUE : FALSE;
      else truths[row] = orderAt(a, row, b, row) & accepted ? TRUE : FALSE;
    }
  };
  return (out: Truths, first: Numbers, second: Numbers, accepted: number, count: number) => {
    a.load(first, count);
    b.load(second, count);
    loop(count, accepted);
    copyRows(out, truths, count);
  };
});
