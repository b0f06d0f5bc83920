import { countContinuations } from "../words.ts";
import { EQUAL, GREATER, LESS } from "./number-kernels.ts";
import { Strings } from "./strings.ts";
import {
  FALSE,
  type Numbers,
  PRESENT,
  type TextStore,
  type Texts,
  TRUE,
  type Truths,
  truthWithout,
  type Vector,
} from "./vectors.ts";

/** UTF-8 sorts as its code points do. */
function orderAt(a: Texts, b: Texts, row: number): number {
  const { bytes } = a.store;
  let i = a.start[row];
  let j = b.start[row];
  for (; i < a.end[row] && j < b.end[row]; i++, j++) {
    if (bytes[i] !== bytes[j]) return bytes[i] < bytes[j] ? LESS : GREATER;
  }
  return i < a.end[row] ? GREATER : j < b.end[row] ? LESS : EQUAL;
}

export function compare(out: Truths, a: Texts, b: Texts, accepted: number, count: number): void {
  for (let row = 0; row < count; row++) {
    const state = a.state[row] | b.state[row];
    if (state !== PRESENT) out[row] = truthWithout(state);
    else out[row] = orderAt(a, b, row) & accepted ? TRUE : FALSE;
  }
}

/** In code points. */
export function lengthOf(store: TextStore, start: number, end: number): number {
  return store.ascii ? end - start : end - start - countContinuations(store.view, start, end);
}

export function length(out: Numbers, a: Texts, count: number): void {
  for (let row = 0; row < count; row++) {
    out.state[row] = a.state[row];
    if (out.state[row] === PRESENT) out.units[row] = lengthOf(a.store, a.start[row], a.end[row]);
  }
}

export function concatenate(out: Texts, a: Texts, b: Texts, count: number): void {
  const { store } = out;
  for (let row = 0; row < count; row++) {
    out.state[row] = a.state[row] | b.state[row];
    if (out.state[row] !== PRESENT) continue;
    out.start[row] = store.length;
    store.appendRange(store, a.start[row], a.end[row]);
    store.appendRange(store, b.start[row], b.end[row]);
    out.end[row] = store.length;
  }
}

/** Counts code points from 1. A start before the text uses up some of the length, as in SQL. */
export function substring(out: Texts, a: Texts, from: Numbers, size: Numbers, count: number): void {
  for (let row = 0; row < count; row++) {
    out.state[row] = a.state[row] | from.state[row] | size.state[row];
    if (out.state[row] !== PRESENT) continue;
    const skipped = from.units[row] - 1;
    out.start[row] = advance(a, row, skipped);
    out.end[row] = Math.max(out.start[row], advance(a, row, skipped + size.units[row]));
  }
}

function advance({ store, start, end }: Texts, row: number, codePoints: number): number {
  let i = start[row];
  for (let left = codePoints; left > 0 && i < end[row]; left--) {
    do i++;
    while (i < end[row] && (store.bytes[i] & 0xc0) === 0x80);
  }
  return i;
}

/** Runs an ordinary function of strings for each row that has all its operands, and sets `state` for the others. */
export function onStrings(
  state: Uint8Array,
  operands: Texts[],
  each: (row: number, values: string[]) => void,
): (count: number) => void {
  const columns = operands.map((operand) => new Strings(operand));
  return (count) => {
    for (const column of columns) column.load(count);
    for (let row = 0; row < count; row++) {
      state[row] = truthWithout(stateOf(operands, row));
      if (state[row] !== PRESENT) continue;
      const values = columns.map((column) => column.at(row));
      each(row, values);
    }
  };
}

export function stateOf(vectors: readonly Vector[], row: number): number {
  let state = PRESENT;
  for (const vector of vectors) state |= vector.state[row];
  return state;
}
