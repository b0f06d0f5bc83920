import {
  ERROR,
  FAILED,
  FALSE,
  type Numbers,
  PRESENT,
  TRUE,
  type Truths,
  truthWithout,
  type Vector,
} from "./vectors.ts";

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

export function not(out: Truths, a: Truths, count: number): void {
  for (let row = 0; row < count; row++) out[row] = truthWithout(a[row]) || a[row] ^ FALSE;
}

export function isNull(out: Truths, state: Uint8Array, count: number): void {
  for (let row = 0; row < count; row++) {
    out[row] = state[row] === PRESENT ? FALSE : truthWithout(state[row]) === ERROR ? ERROR : TRUE;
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
