import { decode } from "../bytes.ts";
import type { Cells } from "../engine/cells.ts";
import { lengthAt } from "../vector/text-kernels.ts";
import { MISSING, type Numbers, PRESENT, powerOfTen, Texts } from "../vector/vectors.ts";
import { finish, hashBytes, mix } from "../words.ts";
import { mergeSpread, type Spread, SpreadCounter } from "./spread.ts";
import { mergeVariety, type Variety, VarietyCounter } from "./variety.ts";

/** What is measured of one column. The sketches of segments merge into that of the batch. */
export interface Sketch {
  values: number;
  nulls: number;
  variety: Variety;
  spread?: Spread;
  /** Of text, in code points. */
  shortest: number;
  longest: number;
  /** Its first few texts, if they were asked for. */
  firsts: string[];
}

/** Longer values are cut short in a profile anyway. */
const LABEL_BYTES = 400;
/** Up to here, numbers that differ have different doubles. */
const DISTINCT_UNITS = 1e15;

/** The present values of the column in hand, packed together. All columns share it. */
export class Packed {
  count = 0;
  readonly rows: Int32Array;
  readonly hashes: Int32Array;
  readonly near: Float64Array;
  readonly nearWords: Int32Array;

  constructor(capacity: number) {
    this.rows = new Int32Array(capacity);
    this.hashes = new Int32Array(capacity);
    this.near = new Float64Array(capacity);
    this.nearWords = new Int32Array(this.near.buffer);
  }
}

export interface Sampling {
  /** How many numbers to keep for quantiles, and how many texts for `firsts`. */
  numbers: number;
  texts: number;
  seed: number;
}

/** Measures one column through one segment. */
export class Sketcher {
  private values = 0;
  private nulls = 0;
  private shortest = 2 ** 30;
  private longest = 0;
  private readonly firsts: string[] = [];
  private readonly variety = new VarietyCounter();
  private spread: SpreadCounter | undefined;

  constructor(
    private readonly cells: Cells,
    private readonly packed: Packed,
    private readonly sampling: Sampling,
  ) {}

  add(count: number): void {
    const { packed, firsts, sampling } = this;
    const { value } = this.cells;
    this.pack(count);
    if (value instanceof Texts) this.addTexts(value);
    else this.addNumbers(value);
    this.variety.add(packed.hashes, packed.rows, packed.count, this.label);
    for (let i = 0; i < packed.count && firsts.length < sampling.texts; i++) firsts.push(this.label(packed.rows[i]));
  }

  result(): Sketch {
    const { values, nulls, shortest, longest, firsts } = this;
    return { values, nulls, shortest, longest, firsts, variety: this.variety.result(), spread: this.spread?.result() };
  }

  private readonly label = (row: number): string => {
    const { store, start, end } = this.cells.text;
    return decode(store.bytes, start[row], Math.min(end[row], start[row] + LABEL_BYTES));
  };

  private pack(count: number): void {
    const { state } = this.cells.text;
    const { rows } = this.packed;
    let present = 0;
    for (let row = 0; row < count; row++) {
      if (state[row] === PRESENT) rows[present++] = row;
      else if (state[row] === MISSING) this.nulls++;
    }
    this.packed.count = present;
    this.values += present;
  }

  private addTexts(texts: Texts): void {
    const { rows, hashes, count } = this.packed;
    const { start, end } = texts;
    const { view } = texts.store;
    let { shortest, longest } = this;
    for (let i = 0; i < count; i++) {
      const row = rows[i];
      const length = lengthAt(texts, row);
      if (length < shortest) shortest = length;
      if (length > longest) longest = length;
      hashes[i] = hashBytes(view, start[row], end[row]);
    }
    this.shortest = shortest;
    this.longest = longest;
  }

  private addNumbers(numbers: Numbers): void {
    const { rows, hashes, near, nearWords, count } = this.packed;
    const { units, scale } = numbers;
    const { store, start, end } = this.cells.text;
    for (let i = 0; i < count; i++) {
      const row = rows[i];
      // Adding zero turns -0 into 0.
      near[i] = units[row] / powerOfTen(scale[row]) + 0;
      hashes[i] =
        Math.abs(units[row]) < DISTINCT_UNITS
          ? finish(mix(mix(1, nearWords[2 * i]), nearWords[2 * i + 1]))
          : hashBytes(store.view, start[row], end[row]);
    }
    this.spread ??= new SpreadCounter(this.sampling.numbers, this.sampling.seed);
    this.spread.add(numbers, rows, near, count);
  }
}

export function mergeSketch(into: Sketch, other: Sketch): void {
  into.values += other.values;
  into.nulls += other.nulls;
  into.shortest = Math.min(into.shortest, other.shortest);
  into.longest = Math.max(into.longest, other.longest);
  if (into.firsts.length === 0) into.firsts = other.firsts;
  mergeVariety(into.variety, other.variety);
  if (into.spread && other.spread) mergeSpread(into.spread, other.spread);
  into.spread ??= other.spread;
}
