import * as decimal from "../values/decimal.ts";
import { type Numbers, PRESENT, powerOfTen, Texts, type Vector } from "../vector/vectors.ts";
import { finish, hashBytes, mix } from "../words.ts";

/** Below this, numbers that differ have different doubles, and equal ones the same at any scale. */
const DISTINCT_UNITS = 1e15;
const EXACT_SCALE = 22;

/** A vector with a hash of each value, worked out once for the profile, for keys and for look-ups. */
export class Hashed {
  readonly hashes: Int32Array;
  /** For numbers, the double that is nearest to each. */
  readonly near: Float64Array;
  private readonly nearWords: Int32Array;

  constructor(readonly vector: Vector) {
    this.hashes = new Int32Array(vector.state.length);
    this.near = new Float64Array(vector instanceof Texts ? 0 : vector.state.length);
    this.nearWords = new Int32Array(this.near.buffer);
  }

  fill(count: number): void {
    const { vector } = this;
    if (vector instanceof Texts) hashTexts(this.hashes, vector, count);
    else if (!this.hashNarrow(vector, count)) this.hashWide(vector, count);
  }

  /** Says whether that was all of them. */
  private hashNarrow({ state, units, scale }: Numbers, count: number): boolean {
    const { hashes, near, nearWords } = this;
    let complete = true;
    for (let row = 0; row < count; row++) {
      if (state[row] !== PRESENT) continue;
      // Adding zero turns -0 into 0.
      near[row] = units[row] / powerOfTen(scale[row]) + 0;
      hashes[row] = hashWords(nearWords, row);
      if (!isNarrow(units[row], scale[row])) complete = false;
    }
    return complete;
  }

  private hashWide(numbers: Numbers, count: number): void {
    const { hashes, near, nearWords } = this;
    for (let row = 0; row < count; row++) {
      if (numbers.state[row] !== PRESENT || isNarrow(numbers.units[row], numbers.scale[row])) continue;
      const { units, scale } = decimal.reduce(numbers.get(row));
      near[row] = Number(units) / powerOfTen(scale);
      const hash = hashWords(nearWords, row);
      hashes[row] = isNarrow(Number(units), scale) ? hash : finish(mix(hash, Number(BigInt.asIntN(32, units))));
    }
  }
}

function isNarrow(units: number, scale: number): boolean {
  return Math.abs(units) < DISTINCT_UNITS && scale <= EXACT_SCALE;
}

function hashWords(words: Int32Array, row: number): number {
  return finish(mix(mix(1, words[row << 1]), words[(row << 1) + 1]));
}

function hashTexts(hashes: Int32Array, { state, start, end, store: { view } }: Texts, count: number): void {
  for (let row = 0; row < count; row++) if (state[row] === PRESENT) hashes[row] = hashBytes(view, start[row], end[row]);
}
