import { decode } from "../bytes.ts";
import type { Cells } from "../engine/cells.ts";
import type { Hashed } from "../keys/hashed.ts";
import { isNumber } from "../values/types.ts";
import { loadTexts, withRegisters } from "../vector/registers.ts";
import { lengthOf } from "../vector/text-kernels.ts";
import { MISSING, PRESENT, rowsSet, Texts } from "../vector/vectors.ts";
import { latestUpTo } from "./horizon.ts";
import { mergeSpread, type Spread, SpreadCounter } from "./spread.ts";
import { mergeVariety, type Variety, VarietyCounter } from "./variety.ts";

/** What is measured of one column. The sketches of segments merge into that of the batch. */
export interface Sketch {
  values: number;
  nulls: number;
  variety: Variety;
  spread?: Spread;
  /** Its latest time up to the horizon, if it was given one. */
  latest: number;
  /** Of text, in code points. */
  shortest: number;
  longest: number;
  /** Its first few texts, if they were asked for. */
  firsts: string[];
}

/** Longer values are cut short in a profile anyway. */
const LABEL_BYTES = 400;

const NO_LENGTH = 2 ** 29;

/** Of all of a batch's numbers together, and of each column in each segment. */
export const SAMPLED = { most: 500_000, aColumn: 8192, least: 8, texts: 40 };

export interface Sampling {
  /** How many numbers to keep for quantiles, and how many texts for `firsts`. */
  numbers: number;
  texts: number;
  seed: number;
  horizon?: number;
}

/** Measures one column through one segment. */
export class Sketcher {
  private values = 0;
  private nulls = 0;
  private shortest = NO_LENGTH;
  private longest = 0;
  private latest = Number.NEGATIVE_INFINITY;
  private readonly firsts: string[] = [];
  private readonly variety = new VarietyCounter();
  private spread: SpreadCounter | undefined;

  constructor(
    private readonly cells: Cells,
    private readonly hashed: Hashed,
    private readonly sampling: Sampling,
  ) {}

  add(count: number): void {
    const { firsts, sampling, hashed } = this;
    const { value, text, type } = this.cells;
    const { state } = text;
    this.countStates(state, count);
    this.variety.add(state, hashed.hashes, count, this.label);
    if (value instanceof Texts) this.measureLengths(value, count);
    else {
      this.spread ??= new SpreadCounter(sampling);
      this.spread.widen(value, hashed, count);
      if (sampling.horizon !== undefined)
        this.latest = Math.max(this.latest, latestUpTo(sampling.horizon, hashed.near, count));
      if (isNumber(type)) this.spread.addUp(value, hashed.near, count);
    }
    for (let row = 0; row < count && firsts.length < sampling.texts; row++) {
      if (state[row] === PRESENT) firsts.push(this.label(row));
    }
  }

  result(): Sketch {
    const { values, nulls, shortest, longest, firsts } = this;
    return {
      values,
      nulls,
      shortest,
      longest,
      firsts,
      latest: this.latest,
      variety: this.variety.result(),
      spread: this.spread?.result(values),
    };
  }

  private readonly label = (row: number): string => {
    const { store, start, end } = this.cells.text;
    return decode(store.bytes, start[row], Math.min(end[row], start[row] + LABEL_BYTES));
  };

  private countStates(state: Uint8Array, count: number): void {
    this.values += count;
    for (const row of rowsSet(state, count)) {
      this.values--;
      if (state[row] === MISSING) this.nulls++;
    }
  }

  private measureLengths(texts: Texts, count: number): void {
    const { shortest, longest } = lengthsOf(texts, count);
    this.shortest = Math.min(this.shortest, shortest);
    this.longest = Math.max(this.longest, longest);
  }
}

const lengthsOf = withRegisters(({ state, start, end }) => (given: Texts, count: number) => {
  const { store } = given;
  let shortest = NO_LENGTH;
  let longest = 0;
  loadTexts(given, count);
  for (let row = 0; row < count; row++) {
    if (state[row] !== PRESENT) continue;
    const length = lengthOf(store, start[row], end[row]);
    if (length < shortest) shortest = length;
    if (length > longest) longest = length;
  }
  return { shortest, longest };
});

export function mergeSketch(into: Sketch, other: Sketch): void {
  into.values += other.values;
  into.nulls += other.nulls;
  into.shortest = Math.min(into.shortest, other.shortest);
  into.longest = Math.max(into.longest, other.longest);
  into.latest = Math.max(into.latest, other.latest);
  if (into.firsts.length === 0) into.firsts = other.firsts;
  mergeVariety(into.variety, other.variety);
  if (into.spread && other.spread) mergeSpread(into.spread, other.spread);
  into.spread ??= other.spread;
}
