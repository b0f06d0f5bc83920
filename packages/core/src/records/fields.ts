import { type ByteBuffer, isLineEnd, LINE_FEED, QUOTE, SPACE, startsLineEnd } from "../bytes.ts";
import { copyAroundQuotes, firstMatch, repeated, specialInCsv } from "../words.ts";
import type { Chunk } from "./chunk.ts";

/** A quoted field is followed by something other than a separator or a line end. */
export const MISQUOTED = -2;
/** A quoted field is still open at the limit. */
export const UNCLOSED = -3;

/** The next separator, quote, line end or other control character. */
function findSpecial(view: DataView, from: number, separators: number): number {
  for (let i = from; ; i += 4) {
    const matches = specialInCsv(view.getInt32(i, true), separators);
    if (matches !== 0) return i + firstMatch(matches);
  }
}

function skipSpaces(bytes: Uint8Array, from: number): number {
  let i = from;
  while (bytes[i] === SPACE) i++;
  return i;
}

/** Splits one delimited record into the cells of the chunk's next row. */
export class FieldSplitter {
  // What the last call found.
  fields = 0;
  lineEnds = 0;
  /** Whether it is quoted otherwise than clean output would quote it. */
  requoted = false;
  /** Whether a field past the chunk's width has text. */
  overflows = false;
  endsEmpty = false;

  private readonly separators: number;
  private cellStart = 0;
  private cellEnd = 0;

  constructor(
    private readonly chunk: Chunk,
    private readonly delimiter: number,
  ) {
    this.separators = repeated(delimiter);
  }

  /** Returns the position of the record's line end, `MISQUOTED` or `UNCLOSED`. */
  split(at: number, limit: number): number {
    const { chunk, delimiter, separators } = this;
    const { cellStart, cellEnd, capacity, width } = chunk;
    const { bytes, view } = chunk.store;
    this.lineEnds = 0;
    this.requoted = this.overflows = false;
    for (let i = at, field = 0, slot = chunk.count; ; i++, slot += capacity) {
      let start = i;
      i = findSpecial(view, i, separators);
      let end = i;
      if (bytes[i] !== delimiter && bytes[i] !== LINE_FEED) {
        i = this.finishField(start, i, limit);
        // Quotes that pair up across many lines would otherwise be followed again from each of them.
        if (i < 0 || (this.lineEnds > 0 && field > 2 * width + 8)) return i < 0 ? i : MISQUOTED;
        start = this.cellStart;
        end = this.cellEnd;
      }
      if (field++ < width) {
        cellStart[slot] = start;
        cellEnd[slot] = end;
      } else if (skipSpaces(bytes, start) < end) this.overflows = true;
      if (bytes[i] === delimiter) continue;
      this.fields = field;
      this.endsEmpty = start === end;
      return i;
    }
  }

  private finishField(start: number, special: number, limit: number): number {
    const { bytes, view } = this.chunk.store;
    if (bytes[special] === QUOTE && skipSpaces(bytes, start) === special) return this.quoted(start, special, limit);
    let i = special;
    for (; bytes[i] !== this.delimiter && !isLineEnd(bytes[i]); i = findSpecial(view, i + 1, this.separators)) {
      if (bytes[i] === QUOTE) this.requoted = true;
    }
    this.cellStart = start;
    this.cellEnd = i;
    return i;
  }

  private quoted(start: number, opening: number, limit: number): number {
    const { store } = this.chunk;
    const { bytes, view } = store;
    let needsQuotes = false;
    let escapes = false;
    let i = findSpecial(view, opening + 1, this.separators);
    for (; bytes[i] !== QUOTE || bytes[i + 1] === QUOTE; i = findSpecial(view, i + 1, this.separators)) {
      if (i >= limit) return UNCLOSED;
      const byte = bytes[i];
      if (byte === QUOTE) {
        escapes = true;
        i++;
      } else if (startsLineEnd(bytes, i)) this.lineEnds++;
      if (byte === QUOTE || byte === this.delimiter || isLineEnd(byte)) needsQuotes = true;
    }
    const after = this.delimiter === SPACE ? i + 1 : skipSpaces(bytes, i + 1);
    if (bytes[after] !== this.delimiter && !isLineEnd(bytes[after])) return MISQUOTED;
    if (!needsQuotes || opening > start || after > i + 1) this.requoted = true;
    this.cellStart = escapes ? appendUnescaped(store, opening + 1, i) : opening + 1;
    this.cellEnd = escapes ? store.length : i;
    return after;
  }
}

/** Writes text without its doubled quotes in the room that a chunk keeps after the source's, and returns where. */
function appendUnescaped(store: ByteBuffer, start: number, end: number): number {
  const { length } = store;
  store.length = copyAroundQuotes(store.view, start, end, store.view, length, false);
  return length;
}

export function unescapeCell({ store, cellStart, cellEnd }: Chunk, slot: number): void {
  cellStart[slot] = appendUnescaped(store, cellStart[slot], cellEnd[slot]);
  cellEnd[slot] = store.length;
}

/** Whether a quoted field that is open before this text closes as a field should. */
export function closesWell(text: Iterable<Uint8Array>, delimiter: number): boolean {
  let closed = false;
  for (const bytes of text) {
    for (let i = closed ? 0 : bytes.indexOf(QUOTE); i >= 0 && i < bytes.length; ) {
      if (closed && bytes[i] !== QUOTE) return bytes[i] === delimiter || isLineEnd(bytes[i]);
      closed = !closed;
      i = closed ? i + 1 : bytes.indexOf(QUOTE, i + 1);
    }
  }
  return closed;
}
