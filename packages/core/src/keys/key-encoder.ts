import * as decimal from "../values/decimal.ts";
import { type Numbers, PRESENT, SAFE, Texts, type Vector } from "../vector/vectors.ts";
import { finish, firstBytes, mix, WordBuffer } from "../words.ts";

// A key is a run of words: its size, its hash, then each part. Equal values give equal words, and no others do.
export const KEY_SIZE = 0;
export const KEY_HASH = 1;
const FIRST_PART = 2;

const MISSING_PART = -1;
const WIDE_PART = -2;

/** Encodes a row's values in some columns as a key. */
export class KeyEncoder {
  private readonly key = new WordBuffer();

  constructor(private readonly parts: readonly Vector[]) {}

  /** The key starts at 0, and holds until the next call. */
  encode(row: number): Int32Array {
    const { key, parts } = this;
    key.length = FIRST_PART;
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i];
      if (part.state[row] !== PRESENT) key.push(MISSING_PART);
      else if (part instanceof Texts) appendText(key, part, row);
      else appendNumber(key, part, row);
    }
    const { words, length } = key;
    let hash = 0;
    for (let i = FIRST_PART; i < length; i++) hash = mix(hash, words[i]);
    words[KEY_SIZE] = length;
    words[KEY_HASH] = finish(hash);
    return words;
  }
}

function appendText(key: WordBuffer, texts: Texts, row: number): void {
  const end = texts.end[row];
  let i = texts.start[row];
  key.reserve(((end - i) >> 2) + 2);
  const { words } = key;
  const { view } = texts.store;
  let at = key.length;
  words[at++] = end - i;
  for (; i + 4 <= end; i += 4) words[at++] = view.getInt32(i, true);
  words[at++] = firstBytes(view.getInt32(i, true), end - i);
  key.length = at;
}

/** Trailing zeros are dropped, so that 1.50 is 1.5. */
function appendNumber(key: WordBuffer, numbers: Numbers, row: number): void {
  let units = numbers.units[row];
  let scale = numbers.scale[row];
  if (Math.abs(units) > SAFE) {
    const reduced = decimal.reduce(numbers.get(row));
    [units, scale] = [Number(reduced.units), reduced.scale];
    if (Math.abs(units) > SAFE) {
      appendWide(key, reduced.units, scale);
      return;
    }
  }
  for (; scale > 0 && Math.floor(units / 10) * 10 === units; scale--) units /= 10;
  key.reserve(3);
  key.words[key.length++] = scale;
  key.words[key.length++] = units | 0;
  key.words[key.length++] = Math.floor(units / 2 ** 32);
}

function appendWide(key: WordBuffer, units: bigint, scale: number): void {
  key.push(WIDE_PART);
  key.push(units < 0n ? ~scale : scale);
  for (let rest = units < 0n ? -units : units; rest > 0n; rest >>= 30n) key.push(Number(rest & 0x3fffffffn));
  key.push(WIDE_PART);
}
