import { finish } from "../words.ts";

/** Some of a segment's values, each standing for `weight` of them. */
export interface Sample {
  values: Float64Array;
  weight: number;
}

/** A uniform sample that skips ahead to the next value it wants (Li's algorithm L). It is the same on every run. */
export class Reservoir {
  private readonly values: Float64Array;
  private seen = 0;
  private next = 0;
  private threshold = 1;
  private draws: number;

  constructor(size: number, seed: number) {
    this.values = new Float64Array(size);
    this.draws = finish(seed | 0);
  }

  add(given: Float64Array, count: number): void {
    const { values } = this;
    while (this.next < this.seen + count) {
      const slot = this.next < values.length ? this.next : Math.floor(this.random() * values.length);
      values[slot] = given[this.next++ - this.seen];
      if (this.next < values.length) continue;
      this.threshold *= Math.exp(Math.log(this.random()) / values.length);
      this.next += Math.floor(Math.log(this.random()) / Math.log1p(-this.threshold));
    }
    this.seen += count;
  }

  result(): Sample {
    const values = this.values.slice(0, this.seen);
    return { values, weight: this.seen / values.length };
  }

  private random(): number {
    this.draws = (this.draws + 0x9e3779b9) | 0;
    return ((finish(this.draws) >>> 0) + 0.5) / 2 ** 32;
  }
}

/** Interpolates between neighbours, as pandas does. */
export function quantilesOf(samples: readonly Sample[]): (share: number) => number {
  const weights = new Map<number, number>();
  for (const { values, weight } of samples) for (const x of values) weights.set(x, (weights.get(x) ?? 0) + weight);
  const sorted = Float64Array.from(weights.keys()).sort();
  let total = 0;
  const ranks = sorted.map((value) => {
    total += weights.get(value) ?? 0;
    return total;
  });
  const at = (rank: number) => sorted.at(ranks.findIndex((upTo) => upTo > rank)) ?? Number.NaN;
  return (share) => {
    const rank = share * (total - 1);
    const below = at(Math.floor(rank));
    return below + (at(Math.ceil(rank)) - below) * (rank % 1);
  };
}
