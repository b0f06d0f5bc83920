import { APOSTROPHE, COMMA, DIGIT_ZERO, isDigit, MINUS, PLUS, POINT, SPACE } from "../bytes.ts";
import { LIMITS } from "../limits.ts";
import * as decimal from "../values/decimal.ts";
import { type Numbers, powerOfTen, SAFE, type Texts } from "../vector/vectors.ts";
import { readPlainNumbers } from "./plain-numbers.ts";
import {
  AS_WRITTEN,
  leader,
  type Notation,
  outcomes,
  RESPELL,
  type Reading,
  TOO_MANY_DIGITS,
  UNREADABLE,
  type ValueReader,
  withRivals,
} from "./reading.ts";

// The marks that may stand between digits.
const NO_MARK = 0;
const POINT_MARK = 1;
const COMMA_MARK = 2;
const SPACE_MARK = 3;
const APOSTROPHE_MARK = 4;
const MARKS = 5;

const SPELLINGS = [
  { sample: "1234.56", decimal: POINT_MARK, group: NO_MARK },
  { sample: "1,234.56", decimal: POINT_MARK, group: COMMA_MARK },
  { sample: "1234,56", decimal: COMMA_MARK, group: NO_MARK },
  { sample: "1.234,56", decimal: COMMA_MARK, group: POINT_MARK },
  { sample: "1 234.56", decimal: POINT_MARK, group: SPACE_MARK },
  { sample: "1 234,56", decimal: COMMA_MARK, group: SPACE_MARK },
  { sample: "1'234.56", decimal: POINT_MARK, group: APOSTROPHE_MARK },
];

// A number has at most two meanings: its last mark starts the fraction, or every mark separates thousands.
const AS_FRACTION = 1;
const AS_THOUSANDS = 2;

/** `earlier` is the mark before the last one, and `meanings` those of the two that the digits allow. */
function shapeOf(earlier: number, last: number, meanings: number): number {
  return ((earlier * MARKS + last) << 2) | meanings;
}

const UNMARKED = shapeOf(NO_MARK, NO_MARK, AS_FRACTION);
const POINTED = shapeOf(NO_MARK, POINT_MARK, AS_FRACTION);

function meaning(shape: number, spelling: number): number {
  const { decimal, group } = SPELLINGS[spelling];
  const [earlier, last] = [Math.floor((shape >> 2) / MARKS), (shape >> 2) % MARKS];
  if (shape & AS_FRACTION && (last === NO_MARK || last === decimal) && (earlier === NO_MARK || earlier === group)) {
    return AS_FRACTION;
  }
  return shape & AS_THOUSANDS && last === group ? AS_THOUSANDS : 0;
}

function notation(type: "integer" | "decimal"): Notation {
  return {
    spellings: SPELLINGS.map(({ sample }) => sample),
    shapes: shapeOf(MARKS, 0, 0),
    meaning,
    choose(scores, margin) {
      const best = leader(scores);
      const withPoint = leader(scores.map((score, i) => (SPELLINGS[i].decimal === POINT_MARK ? score : -1)));
      const spelling = scores[best] - scores[withPoint] < margin ? withPoint : best;
      // `1.200` is an everyday decimal, but as an integer `12.000` may as well be twelve thousand.
      return spelling === 0 && type === "decimal" ? { spelling, rivals: [] } : withRivals(spelling, scores, 1);
    },
  };
}

export const NUMBER_NOTATIONS = { integer: notation("integer"), decimal: notation("decimal") };

const ASCII_MARKS = new Uint8Array(256);
ASCII_MARKS[POINT] = POINT_MARK;
ASCII_MARKS[COMMA] = COMMA_MARK;
ASCII_MARKS[SPACE] = SPACE_MARK;
ASCII_MARKS[APOSTROPHE] = APOSTROPHE_MARK;

/** The three bytes at `at`, as one number. */
function triple(bytes: Uint8Array, at: number): number {
  return (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
}

const UNICODE_MINUS = 0xe28892;

/** Spreadsheets group digits with no-break, narrow and thin spaces, and with a curly apostrophe. */
function wideMark(bytes: Uint8Array, at: number): number {
  const character = triple(bytes, at);
  if (character >> 8 === 0xc2a0 || character === 0xe280af || character === 0xe28089) return SPACE_MARK;
  return character === 0xe28099 ? APOSTROPHE_MARK : NO_MARK;
}

const NO_EXPONENT = 2 ** 30;

function readExponent(bytes: Uint8Array, at: number, end: number): number {
  const first = bytes[at + 1] === MINUS || bytes[at + 1] === PLUS ? at + 2 : at + 1;
  if ((bytes[at] | 0x20) !== 0x65 || first >= end) return NO_EXPONENT;
  let size = 0;
  for (let i = first; i < end; i++) {
    if (!isDigit(bytes[i])) return NO_EXPONENT;
    size = Math.min(size * 10 + bytes[i] - DIGIT_ZERO, 1e6);
  }
  return bytes[at + 1] === MINUS ? 0 - size : size;
}

/** Fifteen digits at a time fit a double, which saves most of the BigInt arithmetic. */
function wideUnits(bytes: Uint8Array, start: number, end: number): bigint {
  let units = 0n;
  let part = 0;
  let size = 0;
  for (let i = start; i < end; i++) {
    if (!isDigit(bytes[i])) continue;
    part = part * 10 + (bytes[i] - DIGIT_ZERO);
    if (++size < 15) continue;
    units = units * decimal.tenTo(15) + BigInt(part);
    part = size = 0;
  }
  return units * decimal.tenTo(size) + BigInt(part);
}

function endsInZeros(bytes: Uint8Array, start: number, end: number, count: number): boolean {
  for (let i = end - 1, left = count; left > 0 && i >= start; i--) {
    if (!isDigit(bytes[i])) continue;
    if (bytes[i] !== DIGIT_ZERO) return false;
    left--;
  }
  return true;
}

/** Threes, or the Indian 12,34,567. `between` has a bit for the length of each group between the first and the last. */
function isGrouped(first: number, between: number, last: number, mark: number): boolean {
  if (first < 1 || first > 3 || last !== 3) return false;
  return between === 0 || between === 1 << 3 || (between === 1 << 2 && first < 3 && mark === COMMA_MARK);
}

export class NumberReader implements ValueReader {
  /** How many cells of each shape have been read. */
  readonly tally: Int32Array;
  private readonly outcomes: Int8Array;
  private readonly whole: boolean;

  constructor(type: "integer" | "decimal", reading: Reading) {
    this.whole = type === "integer";
    this.outcomes = outcomes(NUMBER_NOTATIONS[type], reading);
    this.tally = new Int32Array(this.outcomes.length);
  }

  readPlain(cells: Texts, out: Numbers, count: number): Int32Array {
    const { rest, whole, pointed } = readPlainNumbers(cells, out, count, !this.whole && this.outcomes[POINTED] > 0);
    this.tally[UNMARKED] += whole;
    this.tally[POINTED] += pointed;
    return rest;
  }

  read(bytes: Uint8Array, start: number, end: number, out: Numbers, row: number): number {
    const sign = bytes[start] === MINUS || bytes[start] === PLUS ? 1 : triple(bytes, start) === UNICODE_MINUS ? 3 : 0;
    const first = start + sign;
    let units = 0;
    let digits = 0;
    // The digits come in runs, with a mark between each two.
    let run = 0;
    let firstRun = 0;
    let previousRun = 0;
    let middleRuns = 0;
    let earlier = NO_MARK;
    let last = NO_MARK;
    let i = first;
    for (; i < end; i++) {
      const byte = bytes[i];
      if (isDigit(byte)) {
        units = units * 10 + (byte - DIGIT_ZERO);
        digits++;
        run++;
        continue;
      }
      const mark = byte < 0x80 ? ASCII_MARKS[byte] : wideMark(bytes, i);
      if (mark === NO_MARK) break;
      if (earlier !== NO_MARK && earlier !== last) return this.unreadable();
      if (byte >= 0x80) i += byte === 0xc2 ? 1 : 2;
      if (last === NO_MARK) firstRun = run;
      else {
        if (earlier !== NO_MARK) middleRuns |= 1 << Math.min(previousRun, 4);
        previousRun = run;
      }
      earlier = last;
      last = mark;
      run = 0;
    }
    const exponent = i < end ? readExponent(bytes, i, end) : 0;
    if (digits === 0 || exponent === NO_EXPONENT) return this.unreadable();

    const places = (last === NO_MARK ? 0 : run) - exponent;
    const mayGroup = i === end && bytes[first] !== DIGIT_ZERO;
    const allMiddleRuns = earlier === NO_MARK ? 0 : middleRuns | (1 << Math.min(previousRun, 4));
    const asFraction =
      (earlier === NO_MARK || (mayGroup && isGrouped(firstRun, middleRuns, previousRun, earlier))) &&
      (!this.whole || endsInZeros(bytes, first, i, places));
    const asThousands =
      mayGroup && (earlier === NO_MARK || earlier === last) && isGrouped(firstRun, allMiddleRuns, run, last);
    const shape = shapeOf(earlier, last, (asFraction ? AS_FRACTION : 0) | (asThousands ? AS_THOUSANDS : 0));
    this.tally[shape]++;
    const outcome = this.outcomes[shape];
    if (outcome < 0) return -outcome;

    const scale = outcome === AS_FRACTION ? places : 0;
    if (Math.max(digits - Math.min(scale, 0), scale) > LIMITS.digits) return TOO_MANY_DIGITS;
    const negative = sign > 0 && bytes[start] !== PLUS;
    this.store(out, row, negative ? 0 - units : units, scale, bytes, first, i);

    const wholeDigits = last === NO_MARK ? run : firstRun;
    const plainSign = sign === 0 || (bytes[start] === MINUS && units > 0);
    const plainWhole = wholeDigits === 1 || (wholeDigits > 1 && bytes[first] !== DIGIT_ZERO);
    const plainFraction = last === NO_MARK || (last === POINT_MARK && earlier === NO_MARK && scale > 0 && !this.whole);
    return plainSign && plainWhole && plainFraction && i === end ? AS_WRITTEN : RESPELL;
  }

  /** `units` is the digits from `start` to `end`, exact only up to `SAFE`. */
  private store(
    out: Numbers,
    row: number,
    units: number,
    scale: number,
    bytes: Uint8Array,
    start: number,
    end: number,
  ) {
    const kept = this.whole ? 0 : Math.max(scale, 0);
    const scaled = kept >= scale ? units * powerOfTen(kept - scale) : units / powerOfTen(scale);
    if (Math.abs(units) <= SAFE && Math.abs(scaled) <= SAFE) {
      out.units[row] = scaled;
      out.scale[row] = kept;
      return;
    }
    const size = wideUnits(bytes, start, end);
    const value = { units: units < 0 ? -size : size, scale };
    out.set(row, kept === scale ? value : decimal.round(value, kept));
  }

  private unreadable(): number {
    this.tally[0]++;
    return UNREADABLE;
  }
}
