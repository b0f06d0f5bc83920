import { WordBuffer } from "../words.ts";
import { isKeyOfText } from "./key-encoder.ts";
import { KEY_HASH, KEY_SIZE } from "./offsets.ts";

const EMPTY = 0;

/** An exact set of encoded keys, numbered in the order that they were added. A key is given as `words` from `at`. */
export class KeyTable {
  size = 0;
  /** Each key, preceded by its number. */
  private readonly keys = new WordBuffer();
  /** Pairs of a key's hash and its position in `keys`, open-addressed and at most half full. */
  private slots = new Int32Array(128);

  has(words: Int32Array, at: number): boolean {
    return this.slots[this.slotOf(words, at) + 1] !== EMPTY;
  }

  /** The same for a table of single texts, without the cost of encoding one. */
  hasText(hash: number, view: DataView, start: number, end: number): boolean {
    const { slots } = this;
    const mask = slots.length - 1;
    for (let slot = (hash << 1) & mask; slots[slot + 1] !== EMPTY; slot = (slot + 2) & mask) {
      if (slots[slot] === hash && isKeyOfText(this.keys.words, slots[slot + 1], view, start, end)) return true;
    }
    return false;
  }

  /** Returns the key's number, which is below the earlier `size` if it was there already. */
  add(words: Int32Array, at: number): number {
    const { keys, slots } = this;
    const slot = this.slotOf(words, at);
    if (slots[slot + 1] !== EMPTY) return keys.words[slots[slot + 1] - 1];
    keys.push(this.size);
    slots[slot] = words[at + KEY_HASH];
    slots[slot + 1] = keys.length;
    keys.append(words, at, at + words[at + KEY_SIZE]);
    if (++this.size * 4 > slots.length) this.grow();
    return this.size - 1;
  }

  clear(): void {
    this.size = 0;
    this.keys.length = 0;
    this.slots.fill(EMPTY);
  }

  private slotOf(words: Int32Array, at: number): number {
    const { slots } = this;
    const hash = words[at + KEY_HASH];
    const mask = slots.length - 1;
    let slot = (hash << 1) & mask;
    while (slots[slot + 1] !== EMPTY && !(slots[slot] === hash && this.holds(slots[slot + 1], words, at))) {
      slot = (slot + 2) & mask;
    }
    return slot;
  }

  private holds(position: number, words: Int32Array, at: number): boolean {
    const kept = this.keys.words;
    const size = words[at + KEY_SIZE];
    for (let i = 0; i < size; i++) if (kept[position + i] !== words[at + i]) return false;
    return true;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === EMPTY) continue;
      let slot = (old[from] << 1) & mask;
      while (slots[slot + 1] !== EMPTY) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}
