import * as decimal from "../values/decimal.ts";
import { loadTexts, withRegisters } from "../vector/registers.ts";
import {
  copyRows,
  type Numbers,
  needlessPlaces,
  PRESENT,
  powerOfTen,
  SAFE,
  Texts,
  type Vector,
} from "../vector/vectors.ts";
import { finish, hashBytes, mix } from "../words.ts";

/** A vector with a hash of each value, worked out once for the profile, for keys and for look-ups. */
export class Hashed {
  readonly hashes: Int32Array;
  /** For numbers, the double that is nearest to each, or NaN where there is none. */
  readonly near: Float64Array;
  /** Whether those tell all of the chunk's numbers apart. */
  isNarrow = true;

  constructor(readonly vector: Vector) {
    this.hashes = new Int32Array(vector.state.length);
    this.near = new Float64Array(vector instanceof Texts ? 0 : vector.state.length);
  }

  fill(count: number): void {
    const { vector } = this;
    if (vector instanceof Texts) hashTexts(this.hashes, vector, count);
    else this.isNarrow = hashNumbers(this, vector, count);
  }
}

const hashTexts = withRegisters(({ state, start, end, hashes }) => {
  const loop = (view: DataView, count: number) => {
    for (let row = 0; row < count; row++) {
      if (state[row] === PRESENT) hashes[row] = hashBytes(view, start[row], end[row]);
    }
  };
  return (out: Int32Array, given: Texts, count: number) => {
    loadTexts(given, count);
    loop(given.store.view, count);
    copyRows(out, hashes, count);
  };
});

/** Says whether all were narrow. */
const hashNumbers = withRegisters(({ a, hashes, near, nearWords }) => {
  const hashNear = (row: number) => finish(mix(Math.imul(nearWords[row << 1], 0x2545f491), nearWords[(row << 1) | 1]));

  const hashNarrow = (count: number) => {
    let isAll = true;
    for (let row = 0; row < count; row++) {
      // Adding zero turns -0 into 0.
      near[row] = a.state[row] === PRESENT ? a.units[row] / powerOfTen(a.scale[row]) + 0 : Number.NaN;
      hashes[row] = hashNear(row);
      if (!isNarrow(a.units[row], a.scale[row]) && a.state[row] === PRESENT) isAll = false;
    }
    return isAll;
  };

  /** A wide number's hash is that of its shortest form. */
  const hashWide = (row: number) => {
    let units = a.units[row];
    let scale = a.scale[row];
    let lowBits: number;
    if (Math.abs(units) <= SAFE) {
      const needless = needlessPlaces(units, scale);
      units /= powerOfTen(needless);
      scale -= needless;
      lowBits = units | 0;
    } else {
      const reduced = decimal.reduce(a.get(row));
      [units, scale, lowBits] = [Number(reduced.units), reduced.scale, Number(BigInt.asIntN(32, reduced.units))];
    }
    near[row] = units / powerOfTen(scale) + 0;
    hashes[row] = isNarrow(units, scale) ? hashNear(row) : finish(mix(hashNear(row), lowBits));
  };

  return (out: Hashed, numbers: Numbers, count: number) => {
    a.load(numbers, count);
    const isAll = hashNarrow(count);
    for (let row = 0; !isAll && row < count; row++) {
      if (a.state[row] === PRESENT && !isNarrow(a.units[row], a.scale[row])) hashWide(row);
    }
    copyRows(out.hashes, hashes, count);
    copyRows(out.near, near, count);
    return isAll;
  };
});

/** Such numbers have different doubles if they differ, and the same at any scale if they are equal. */
function isNarrow(units: number, scale: number): boolean {
  return Math.abs(units) < 1e15 && scale <= 22;
}
