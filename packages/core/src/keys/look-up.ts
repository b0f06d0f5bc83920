import type { Decimal } from "../values/decimal.ts";
import { loadTexts, withRegisters } from "../vector/registers.ts";
import {
  copyRows,
  FALSE,
  Numbers,
  PRESENT,
  TextStore,
  Texts,
  TRUE,
  type Truths,
  truthWithout,
} from "../vector/vectors.ts";
import { Hashed } from "./hashed.ts";
import { KeyEncoder } from "./key-encoder.ts";
import { KeyTable } from "./key-table.ts";

export function tableOf(values: readonly (string | Decimal)[]): KeyTable {
  const table = new KeyTable();
  const [texts, numbers] = [new Texts(new TextStore(), 1), new Numbers(1)];
  const [text, number] = [new Hashed(texts), new Hashed(numbers)];
  for (const value of values) {
    if (typeof value === "string") texts.set(0, value);
    else numbers.set(0, value);
    const hashed = typeof value === "string" ? text : number;
    hashed.fill(1);
    table.add(new KeyEncoder([hashed]).encode(0), 0);
  }
  return table;
}

/** A step that finds whether each value is in the table. */
export function lookUp(out: Truths, values: Hashed, keys: KeyTable): (count: number) => void {
  const { vector, hashes } = values;
  if (vector instanceof Texts) return (count) => lookUpTexts(out, vector, hashes, keys, count);
  const encoder = new KeyEncoder([values]);
  return (count) => lookUpKeys(out, vector.state, encoder, keys, count);
}

const lookUpTexts = withRegisters(({ state, start, end, hashes, truths }) => {
  const loop = (keys: KeyTable, view: DataView, count: number) => {
    for (let row = 0; row < count; row++) {
      if (state[row] !== PRESENT) truths[row] = truthWithout(state[row]);
      else truths[row] = keys.hasText(hashes[row], view, start[row], end[row]) ? TRUE : FALSE;
    }
  };
  return (out: Truths, given: Texts, hashed: Int32Array, keys: KeyTable, count: number) => {
    loadTexts(given, count);
    copyRows(hashes, hashed, count);
    loop(keys, given.store.view, count);
    copyRows(out, truths, count);
  };
});

function lookUpKeys(out: Truths, state: Uint8Array, encoder: KeyEncoder, keys: KeyTable, count: number): void {
  for (let row = 0; row < count; row++) {
    if (state[row] !== PRESENT) out[row] = truthWithout(state[row]);
    else out[row] = keys.has(encoder.encode(row), 0) ? TRUE : FALSE;
  }
}
