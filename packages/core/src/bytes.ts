export const TAB = 0x09;
export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const APOSTROPHE = 0x27;
export const PLUS = 0x2b;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const POINT = 0x2e;
export const SLASH = 0x2f;
export const DIGIT_ZERO = 0x30;
export const COLON = 0x3a;
export const CAPITAL_T = 0x54;
export const CAPITAL_Z = 0x5a;
export const OPEN_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_BRACKET = 0x5d;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function encode(text: string): Uint8Array {
  return encoder.encode(text);
}

export function decode(bytes: Uint8Array, start = 0, end = bytes.length): string {
  return decoder.decode(bytes.subarray(start, end));
}

export function holdsAt(bytes: Uint8Array, at: number, wanted: Uint8Array): boolean {
  for (let i = 0; i < wanted.length; i++) if (bytes[at + i] !== wanted[i]) return false;
  return true;
}

export function isDigit(byte: number): boolean {
  return (byte - DIGIT_ZERO) >>> 0 <= 9;
}

export function isLineEnd(byte: number): boolean {
  return byte === LINE_FEED || byte === CARRIAGE_RETURN;
}

/** A line feed does not, if it ends the pair CR LF. */
export function startsLineEnd(bytes: Uint8Array, at: number): boolean {
  return bytes[at] === CARRIAGE_RETURN || (bytes[at] === LINE_FEED && bytes[at - 1] !== CARRIAGE_RETURN);
}

/** The position after the line end at `at`, which is one byte or the pair CR LF. */
export function pastLineEnd(bytes: Uint8Array, at: number): number {
  return bytes[at] === CARRIAGE_RETURN && bytes[at + 1] === LINE_FEED ? at + 2 : at + 1;
}

/** The first line end from `at`, or `limit`. */
export function findLineEnd(bytes: Uint8Array, at: number, limit: number): number {
  let i = at;
  while (i < limit && !isLineEnd(bytes[i])) i++;
  return i;
}

export function countLineEnds(bytes: Uint8Array, start: number, end: number): number {
  let count = 0;
  for (let i = findLineEnd(bytes, start, end); i < end; i = findLineEnd(bytes, pastLineEnd(bytes, i), end)) count++;
  return count;
}

/** Loops read and write several words at a time, so every buffer has room to overshoot. */
const SLACK = 16;

/** Bytes that grow at the end. Growing replaces `bytes` and `view`, so read them again after `reserve`. */
export class ByteBuffer {
  bytes = new Uint8Array(64);
  view = new DataView(this.bytes.buffer);
  length = 0;

  reserve(more: number): void {
    const needed = this.length + more + SLACK;
    if (needed <= this.bytes.length) return;
    const grown = new Uint8Array(Math.max(needed, this.bytes.length * 2));
    grown.set(this.bytes.subarray(0, this.length));
    this.bytes = grown;
    this.view = new DataView(grown.buffer);
  }

  /** For contents that are about to be overwritten. */
  resize(length: number): void {
    this.length = 0;
    this.reserve(length);
    // A size made of file positions is a double, and one double in this field would slow every loop that reads it.
    this.length = length | 0;
  }

  appendByte(byte: number): void {
    this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  appendBytes(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  appendText(text: string): void {
    this.reserve(text.length * 3);
    this.length += encoder.encodeInto(text, this.bytes.subarray(this.length)).written;
  }

  /** For the short ranges of cells, copying words is several times as fast as `set` on a subarray. */
  appendRange(from: ByteBuffer, start: number, end: number): void {
    this.reserve(end - start);
    const source = from.view;
    const target = this.view;
    const shift = this.length - start;
    for (let i = start; i < end; i = (i + 12) | 0) {
      const to = (i + shift) | 0;
      target.setInt32(to, source.getInt32(i, true), true);
      target.setInt32((to + 4) | 0, source.getInt32((i + 4) | 0, true), true);
      target.setInt32((to + 8) | 0, source.getInt32((i + 8) | 0, true), true);
    }
    this.length += end - start;
  }

  /** A view that holds until the buffer next changes. */
  contents(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }
}
