import type { Numbers, Texts } from "../vector/vectors.ts";

// What a reader makes of a cell. Those from `UNREADABLE` on are type failures.
export const AS_WRITTEN = 0;
/** Valid, but not in the spelling that clean output uses. */
export const RESPELL = 1;
export const UNREADABLE = 2;
/** Valid only in another spelling than the column's. */
export const STRAY = 3;
export const AMBIGUOUS = 4;
export const TOO_MANY_DIGITS = 5;
export const HAS_TIME = 6;
/** A JSON value of another kind, such as `true` for a number. */
export const OTHER_KIND = 7;
/** As for `user.email` when `user` is a number or an array. */
export const NOT_INSIDE_OBJECT = 8;

/** Reads the text of one cell into `out`, and returns one of the verdicts above. */
export interface ValueReader {
  read(bytes: Uint8Array, start: number, end: number, out: Numbers, row: number): number;
  /**
   * Reads in one tight loop the present cells that are as clean output spells them, and gives the rest's rows.
   * Those are a view of a register, so `read` must call no kernel.
   */
  readPlain?(cells: Texts, out: Numbers, count: number): Int32Array | undefined;
}

/**
 * The ways that one type may be spelled. A reader sorts each cell into a shape, a small number that settles
 * which spellings can read it, so counting shapes while reading is all that choosing a spelling needs.
 */
export interface Notation {
  /** Each as a contract's `format` would declare it. The first is the standard one. */
  spellings: readonly string[];
  shapes: number;
  /** 0 if the spelling cannot read this shape. Otherwise equal meanings are equal values. */
  meaning(shape: number, spelling: number): number;
  /** Given how many values each spelling reads, and the lead that is needed to be sure. */
  choose(scores: number[], margin: number): Reading;
}

/** A column's spelling, and the others that fit it about as well. Where they disagree, a value is ambiguous. */
export interface Reading {
  spelling: number;
  rivals: number[];
}

export const STANDARD_READING: Reading = { spelling: 0, rivals: [] };

/** In a column of more values than this, one row alone may be a typing slip, and settles nothing. */
const FEW_VALUES = 20;

function scoresOf(notation: Notation, tally: ArrayLike<number>): { scores: number[]; values: number } {
  const counts = Array.from(tally);
  const total = (keep: (shape: number) => boolean) =>
    counts.reduce((sum, n, shape) => (n && keep(shape) ? sum + n : sum), 0);
  const scores = notation.spellings.map((_, spelling) => total((shape) => notation.meaning(shape, spelling) > 0));
  return { scores, values: total(() => true) };
}

export function chooseReading(notation: Notation, tally: ArrayLike<number>): Reading {
  const { scores, values } = scoresOf(notation, tally);
  return notation.choose(scores, values > FEW_VALUES ? 2 : 1);
}

/**
 * For the few values that were taken out of a column. Its spelling holds unless they were mended to another.
 * If that is not known, nothing is assumed: `1.200` may have stood among decimal commas.
 */
export function chooseAgain(notation: Notation, tally: ArrayLike<number>, earlier: number | undefined): Reading {
  const { scores } = scoresOf(notation, tally);
  const best = leader(scores);
  return earlier !== undefined && scores[earlier] === scores[best]
    ? { spelling: earlier, rivals: [] }
    : withRivals(best, scores, 1);
}

/** The first of the best, so that a tie goes to the more usual spelling. */
export function leader(scores: number[]): number {
  return scores.indexOf(Math.max(...scores));
}

export function withRivals(spelling: number, scores: number[], margin: number): Reading {
  const rivals = scores.flatMap((score, other) =>
    other !== spelling && scores[spelling] - score < margin ? [other] : [],
  );
  return { spelling, rivals };
}

/** A shape's meaning under a reading, or else its verdict negated. */
export function outcomeOf(notation: Notation, { spelling, rivals }: Reading, shape: number): number {
  const meaning = notation.meaning(shape, spelling);
  if (meaning === 0)
    return notation.spellings.some((_, other) => notation.meaning(shape, other)) ? -STRAY : -UNREADABLE;
  return rivals.some((rival) => (notation.meaning(shape, rival) || meaning) !== meaning) ? -AMBIGUOUS : meaning;
}

const knownOutcomes = new WeakMap<Notation, Map<string, Int8Array>>();

/** `outcomeOf` for every shape. The columns of a wide table mostly share one table. */
export function outcomes(notation: Notation, reading: Reading): Int8Array {
  const known = knownOutcomes.get(notation) ?? new Map<string, Int8Array>();
  const key = JSON.stringify(reading);
  const table = known.get(key) ?? new Int8Array(notation.shapes).map((_, shape) => outcomeOf(notation, reading, shape));
  knownOutcomes.set(notation, known.set(key, table));
  return table;
}
