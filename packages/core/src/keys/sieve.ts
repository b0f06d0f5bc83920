import type { WordBuffer } from "../words.ts";
import { nextEntry } from "./entries.ts";
import { ENTRY_KEY, KEY_HASH } from "./offsets.ts";

/** A bucket's keys agree in the top eight bits of their hashes. */
const MOST_SLOT_BITS = 24;

/** Marks each hash's slot once, and then again. A key in a slot that was marked once has no equal. */
export class Sieve {
  private words = new Int32Array();
  private mask = 0;

  /** With a slot for every two bytes of the entries, few keys share one by chance. */
  reset(bytes: number): void {
    const slots = 2 ** Math.min(MOST_SLOT_BITS, Math.ceil(Math.log2(bytes / 2 + 16)));
    if (this.words.length < slots >> 4) this.words = new Int32Array(slots >> 4);
    this.words.fill(0, 0, slots >> 4);
    this.mask = slots - 1;
  }

  mark(entries: Int32Array): void {
    const { words, mask } = this;
    for (let at = 0; at < entries.length; at = nextEntry(entries, at)) {
      const slot = entries[at + ENTRY_KEY + KEY_HASH] & mask;
      const once = 1 << (slot << 1);
      words[slot >> 4] |= once | ((words[slot >> 4] & once) << 1);
    }
  }

  /** Lists where the entries are whose slot was marked again, and returns how many others there are. */
  sift(entries: Int32Array, shared: WordBuffer): number {
    shared.length = 0;
    shared.reserve(entries.length >> 2);
    const { words, mask } = this;
    const positions = shared.words;
    let alone = 0;
    for (let at = 0; at < entries.length; at = nextEntry(entries, at)) {
      const slot = entries[at + ENTRY_KEY + KEY_HASH] & mask;
      if ((words[slot >> 4] & (2 << (slot << 1))) === 0) alone++;
      else positions[shared.length++] = at;
    }
    return alone;
  }
}
