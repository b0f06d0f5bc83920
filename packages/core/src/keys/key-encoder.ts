import * as decimal from "../values/decimal.ts";
import { type Numbers, needlessPlaces, PRESENT, powerOfTen, SAFE, Texts } from "../vector/vectors.ts";
import { finish, firstBytes, mix, WordBuffer } from "../words.ts";
import type { Hashed } from "./hashed.ts";
import { FIRST_PART, KEY_HASH, KEY_SIZE, MISSING_PART, WIDE_PART } from "./offsets.ts";

/** Encodes a row's values in some columns as a key. */
export class KeyEncoder {
  private readonly key = new WordBuffer();

  constructor(
    private readonly parts: readonly Hashed[],
    /** How many of them, from the first, make its hash. */
    private readonly hashed = parts.length,
  ) {}

  /** That of a key of one part is its value's. */
  hash(row: number): number {
    const { parts } = this;
    let hash = 0;
    for (let i = 0; i < this.hashed; i++) {
      const part = parts[i].vector.state[row] === PRESENT ? parts[i].hashes[row] : MISSING_PART;
      hash = i === 0 ? part : finish(mix(Math.imul(hash, 31), part));
    }
    return hash;
  }

  append(out: WordBuffer, row: number, hash: number): void {
    const { parts } = this;
    const at = out.length;
    out.reserve(FIRST_PART);
    out.length += FIRST_PART;
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i].vector;
      if (part.state[row] !== PRESENT) out.push(MISSING_PART);
      else if (part instanceof Texts) appendText(out, part, row);
      else appendNumber(out, part, row);
    }
    out.words[at + KEY_SIZE] = out.length - at;
    out.words[at + KEY_HASH] = hash;
  }

  /** The key starts at 0, and holds until the next call. */
  encode(row: number): Int32Array {
    this.key.length = 0;
    this.append(this.key, row, this.hash(row));
    return this.key.words;
  }
}

/** Whether the key at `at` is that of this one text. */
export function isKeyOfText(words: Int32Array, at: number, view: DataView, start: number, end: number): boolean {
  if (words[at + FIRST_PART] !== end - start) return false;
  let word = at + FIRST_PART + 1;
  let i = start;
  for (; i + 4 <= end; i += 4) if (words[word++] !== view.getInt32(i, true)) return false;
  return words[word] === firstBytes(view.getInt32(i, true), end - i);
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
  const needless = needlessPlaces(units, scale);
  units /= powerOfTen(needless);
  scale -= needless;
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
