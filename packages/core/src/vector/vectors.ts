import { ByteBuffer, decode } from "../bytes.ts";
import type { Decimal } from "../values/decimal.ts";
import { PRESENT, SAFE, statesFor } from "./states.ts";

export * from "./states.ts";

/** The table is an argument so that it is a constant to the compiler, as a global would not be once it is bundled. */
export const powerOfTen = (
  (powers) => (exponent: number) =>
    powers[Math.min(exponent, powers.length - 1)]
)(Float64Array.from({ length: 310 }, (_, exponent) => Number(`1e${exponent}`)));

/** How many places a number can lose and keep its value, as 1.50 can one. Its units are at most `SAFE`. */
export function needlessPlaces(units: number, scale: number): number {
  let places = 0;
  for (let rest = units; places < scale && Math.floor(rest / 10) * 10 === rest; rest /= 10) places++;
  return places;
}

export function copyRows(to: Uint8Array | Int32Array | Float64Array, from: typeof to, count: number): void {
  to.set(from.length === count ? from : from.subarray(0, count));
}

/**
 * A column of exact numbers, each `units / 10^scale`. Past `SAFE`, `units` is only near, and `wide` is exact.
 * A row that is not present holds whatever some kernel left in the registers, and must not be asked for.
 */
export class Numbers {
  readonly state: Uint8Array;
  readonly units: Float64Array;
  readonly scale: Int32Array;
  private wide: bigint[] | undefined = undefined;

  constructor(capacity: number) {
    this.state = statesFor(capacity);
    this.units = new Float64Array(capacity);
    this.scale = new Int32Array(capacity);
  }

  get(row: number): Decimal {
    const units = this.units[row];
    return { units: this.wide && Math.abs(units) > SAFE ? this.wide[row] : BigInt(units), scale: this.scale[row] };
  }

  set(row: number, { units, scale }: Decimal, near = Number(units)): void {
    this.units[row] = near;
    this.scale[row] = scale;
    if (Math.abs(near) <= SAFE) return;
    this.wide ??= new Array<bigint>(this.units.length).fill(0n);
    this.wide[row] = units;
  }

  /** Takes another's first rows. The two then share their wide values, so only one of them may go on to change. */
  load(from: Numbers, count: number): void {
    copyRows(this.state, from.state, count);
    copyRows(this.units, from.units, count);
    copyRows(this.scale, from.scale, count);
    this.wide = from.wide;
  }

  /** Makes this a place to work out another's new values in, which that then loads. */
  standIn(other: Numbers): void {
    this.wide = other.wide;
  }

  copy(row: number, from: Numbers, fromRow = row): void {
    this.state[row] = from.state[fromRow];
    this.units[row] = from.units[fromRow];
    this.scale[row] = from.scale[fromRow];
    const isWide = Math.abs(from.units[fromRow]) > SAFE && from.state[fromRow] === PRESENT;
    if (isWide) this.set(row, from.get(fromRow), from.units[fromRow]);
  }
}

/** The UTF-8 of one chunk: its source bytes first, then whatever is made from them. */
export class TextStore extends ByteBuffer {
  /** Whether each byte is known to be a character. */
  ascii = true;
  /** Whether all of it is known to be in Unicode's composed form, NFC. */
  composed = true;

  override appendText(text: string): void {
    const start = this.length;
    super.appendText(text);
    if (this.length - start !== text.length) this.ascii = false;
  }
}

/** A column of text, as ranges of the chunk's store. */
export class Texts {
  readonly state: Uint8Array;
  readonly start: Int32Array;
  readonly end: Int32Array;

  constructor(
    readonly store: TextStore,
    capacity: number,
  ) {
    this.state = statesFor(capacity);
    this.start = new Int32Array(capacity);
    this.end = new Int32Array(capacity);
  }

  get(row: number): string {
    return decode(this.store.bytes, this.start[row], this.end[row]);
  }

  set(row: number, text: string): void {
    this.start[row] = this.store.length;
    this.store.appendText(text);
    this.end[row] = this.store.length;
  }

  copy(row: number, from: Texts): void {
    this.state[row] = from.state[row];
    this.start[row] = from.start[row];
    this.end[row] = from.end[row];
  }
}

export type Vector = Numbers | Texts;
