// Work on four bytes at once. Each test sets the top bit of the first byte that matches; later bits may be false alarms.

export const ONES = 0x01010101;
export const TOP_BITS = -0x7f7f7f80;
const ZEROS = 0x30303030;
const QUOTES = 0x22222222;
const BACKSLASHES = 0x5c5c5c5c;
const PAST_LINE_ENDS = 0x0e0e0e0e;
const PAST_CONTROLS = 0x20202020;

/** A word with `byte` in all four places. */
export function repeated(byte: number): number {
  return Math.imul(byte, ONES);
}

function bytesBelow(word: number, repeatedLimit: number): number {
  return (word - repeatedLimit) & ~word & TOP_BITS;
}

function bytesEqual(word: number, repeatedByte: number): number {
  return bytesBelow(word ^ repeatedByte, ONES);
}

/** A separator, a quote, a line end or another of the first control characters. */
export function specialInCsv(word: number, separators: number): number {
  return bytesEqual(word, separators) | bytesEqual(word, QUOTES) | bytesBelow(word, PAST_LINE_ENDS);
}

/** This one is exact in all four places, and takes in every control character. A bit's flip puts a quote among them. */
function everySpecial(word: number, separators: number): number {
  const low = word & 0x7f7f7f7f;
  return ~((((low ^ separators) + 0x7f7f7f7f) & ((low ^ 0x02020202) + 0x5f5f5f5f)) | word) & TOP_BITS;
}

/** A bit for each of two words' bytes that is a separator, a quote or a control. One product brings them together. */
export function specialsAmong(first: number, second: number, separators: number): number {
  return (
    Math.imul((everySpecial(first, separators) >>> 7) | (everySpecial(second, separators) >>> 3), 0x01020408) >>> 24
  );
}

export function apostrophes(word: number): number {
  return bytesEqual(word, 0x27272727);
}

/** This one is exact in all four places, for a word that is all ASCII. */
export function asciiBetween(word: number, least: number, most: number): number {
  return (word + repeated(0x80 - least)) & ~(word + repeated(0x7f - most)) & TOP_BITS;
}

export function controls(word: number): number {
  return bytesBelow(word, PAST_CONTROLS);
}

/** What a JSON string cannot hold as it is. */
export function specialInJson(word: number): number {
  return bytesEqual(word, QUOTES) | bytesEqual(word, BACKSLASHES) | controls(word);
}

/** The position, 0 to 3, of the first match in a little-endian word. */
export function firstMatch(matches: number): number {
  return (31 - Math.clz32(matches & -matches)) >> 3;
}

/** Keeps the first `count` bytes of a little-endian word, for a count of 0 to 3. */
export function firstBytes(word: number, count: number): number {
  return word & ((1 << (count << 3)) - 1);
}

/**
 * Copies text to `at`, and doubles each quote or else halves each pair of them. Returns where the copy ends.
 * It writes up to four bytes past that.
 */
export function copyAroundQuotes(
  from: DataView,
  start: number,
  end: number,
  to: DataView,
  at: number,
  doubles: boolean,
) {
  const [read, written] = doubles ? [1, 2] : [2, 1];
  let next = at;
  for (let i = start; i < end; ) {
    const word = from.getInt32(i, true);
    const quotes = bytesEqual(word, QUOTES);
    const size = Math.min(quotes === 0 ? 4 : firstMatch(quotes), (end - i) | 0);
    to.setInt32(next, word, true);
    i = (i + size) | 0;
    next = (next + size) | 0;
    if (quotes === 0 || i === end) continue;
    to.setInt32(next, QUOTES, true);
    i = (i + read) | 0;
    next = (next + written) | 0;
  }
  return next;
}

/** How many digits a little-endian word starts with. */
export function leadingDigits(word: number): number {
  const values = word ^ ZEROS;
  const others = ((values + 0x76767676) | values) & TOP_BITS;
  return (32 - Math.clz32(~others & (others - 1))) >> 3;
}

/** The number that a word's first `count` bytes spell, for 1 to 4 digits. It joins them in pairs, and then the pairs. */
export function valueOfDigits(word: number, count: number): number {
  const digits = (word ^ ZEROS) << (32 - (count << 3));
  const pairs = (Math.imul(digits, 10) + (digits >> 8)) & 0x00ff00ff;
  return (Math.imul(pairs, 100) + (pairs >> 16)) & 0xffff;
}

/** How many bytes of some UTF-8 do not start a character. */
export function countContinuations(view: DataView, start: number, end: number): number {
  let count = 0;
  for (let i = start; i < end; i += 4) {
    const word = i + 4 <= end ? view.getInt32(i, true) : firstBytes(view.getInt32(i, true), end - i);
    count += Math.imul(((word & ~(word << 1)) >>> 7) & ONES, ONES) >>> 24;
  }
  return count;
}

/** One round of a multiplicative hash. */
export function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Spreads every input bit over the whole hash, since tables take its low bits and partitions its high ones. */
export function finish(hash: number): number {
  return mix(Math.imul(hash, 0x85ebca6b), hash >>> 13);
}

/** Two words a round, in two lanes, which halves both the rounds and the wait for each multiplication. */
export function hashBytes(view: DataView, start: number, end: number): number {
  let even = end - start;
  let odd = 0x27d4eb2f;
  let i = start;
  for (; i + 8 <= end; i += 8) {
    even = mix(even, view.getInt32(i, true));
    odd = mix(odd, view.getInt32(i + 4, true));
  }
  const rest = end - i;
  const whole = rest >> 2;
  const last = firstBytes(view.getInt32(i + (whole << 2), true), rest & 3);
  return finish(mix(even, view.getInt32(i, true) & -whole) ^ Math.imul(mix(odd, last), 0x2545f491));
}

/** 32-bit words that grow at the end. Growing replaces `words`, so read it again after `reserve`. */
export class WordBuffer {
  words = new Int32Array(16);
  length = 0;

  reserve(more: number): void {
    if (this.length + more <= this.words.length) return;
    const grown = new Int32Array(Math.max(this.length + more, this.words.length * 2));
    grown.set(this.words);
    this.words = grown;
  }

  push(word: number): void {
    this.reserve(1);
    this.words[this.length++] = word;
  }

  append(from: Int32Array, start: number, end: number): void {
    this.reserve(end - start);
    const { words } = this;
    const shift = this.length - start;
    for (let i = start; i < end; i++) words[i + shift] = from[i];
    this.length += end - start;
  }

  /** A view that holds until the buffer next changes. */
  contents(): Int32Array {
    return this.words.subarray(0, this.length);
  }
}

export function addCounts(into: Int32Array | undefined, counts: Int32Array | undefined): void {
  if (into && counts) for (let i = 0; i < counts.length; i++) into[i] += counts[i];
}

export function bytesOf(words: Int32Array): Uint8Array {
  return new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
}
