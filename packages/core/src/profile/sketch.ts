import { decode } from "../bytes.ts";
import type { Cells } from "../engine/cells.ts";
import type { Hashed } from "../keys/hashed.ts";
import { isNumber } from "../values/types.ts";
import { lengthAt } from "../vector/text-kernels.ts";
import { MISSING, nextSet, PRESENT, Texts, wordsOf } from "../vector/vectors.ts";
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

/** Of all of a batch's numbers together, and of each column in each segment. */
export const SAMPLED = { most: 500_000, aColumn: 8192, least: 8, texts: 40 };

export interface Sampling {
  /** How many numbers to keep for quantiles, and how many texts for `firsts`. */
  numbers: number;
  texts: number;
  seed: number;
  horizon?: number;
  /** Room for a chunk's numbers, which all columns share. */
  spare: Float64Array;
}

/** Measures one column through one segment. */
export class Sketcher {
  private values = 0;
  private nulls = 0;
  private shortest = 2 ** 29;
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
    if (value instanceof Texts) this.measureLengths(state, value, count);
    else {
      this.spread ??= new SpreadCounter(sampling);
      this.spread.widen(state, value, hashed.near, count);
      if (sampling.horizon !== undefined)
        this.latest = Math.max(this.latest, latestUpTo(sampling.horizon, state, hashed.near, count));
      if (isNumber(type)) this.spread.addUp(state, value, hashed.near, count);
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
    const words = wordsOf(state);
    this.values += count;
    for (let row = nextSet(state, words, 0, count); row < count; row = nextSet(state, words, row + 1, count)) {
      this.values--;
      if (state[row] === MISSING) this.nulls++;
    }
  }

  private measureLengths(state: Uint8Array, texts: Texts, count: number): void {
    const { start, end } = texts;
    const { ascii } = texts.store;
    let { shortest, longest } = this;
    for (let row = 0; row < count; row++) {
      if (state[row] !== PRESENT) continue;
      const length = ascii ? end[row] - start[row] : lengthAt(texts, row);
      if (length < shortest) shortest = length;
      if (length > longest) longest = length;
    }
    this.shortest = shortest;
    this.longest = longest;
  }
}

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
