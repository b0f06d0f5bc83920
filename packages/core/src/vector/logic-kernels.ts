import { ONES } from "../words.ts";
import { ERROR, FAILED, FALSE, type Numbers, TRUE, type Truths, truthWithout, type Vector } from "./vectors.ts";

/**
 * `and` when `decisive` is false, `or` when it is true. One decisive side hides an error on the other,
 * so `qty = 0 or total / qty > 1` means what it says.
 */
export function connect(out: Truths, a: Truths, b: Truths, decisive: number, count: number): void {
  for (let row = 0; row < count; row++) {
    if (a[row] === decisive || b[row] === decisive) out[row] = decisive;
    else out[row] = truthWithout(a[row] | b[row]) || a[row];
  }
}

// The next two work on four rows at once. The lowest bit of a byte is set where there is no value, and the next
// where that is an error. Three places up from the lowest is the bit of `FALSE`.

export function not(out: Int32Array, a: Int32Array, count: number): void {
  for (let i = 0; i << 2 < count; i++) out[i] = a[i] ^ ((~a[i] & ONES) << 3);
}

export function isNull(out: Int32Array, state: Int32Array, count: number): void {
  for (let i = 0; i << 2 < count; i++) {
    const failed = (state[i] >> 1) & ONES;
    out[i] = ((~state[i] & ONES) << 3) | (failed << 1) | failed;
  }
}

export function chooseTruths(out: Truths, condition: Truths, then: Truths, otherwise: Truths, count: number): void {
  for (let row = 0; row < count; row++) {
    out[row] = condition[row] === TRUE ? then[row] : condition[row] === ERROR ? ERROR : otherwise[row];
  }
}

export function chooseValues<V extends Vector & { copy(row: number, from: V): void }>(
  out: V,
  condition: Truths,
  then: V,
  otherwise: V,
  count: number,
): void {
  for (let row = 0; row < count; row++) {
    if (condition[row] === ERROR) out.state[row] = FAILED;
    else out.copy(row, condition[row] === TRUE ? then : otherwise);
  }
}

export function truthsOf(out: Truths, booleans: Numbers, count: number): void {
  for (let row = 0; row < count; row++) {
    out[row] = truthWithout(booleans.state[row]) || (booleans.units[row] === 0 ? FALSE : TRUE);
  }
}

export function booleansOf(out: Numbers, truths: Truths, count: number): void {
  for (let row = 0; row < count; row++) {
    out.state[row] = truthWithout(truths[row]);
    out.units[row] = truths[row] === TRUE ? 1 : 0;
  }
}
