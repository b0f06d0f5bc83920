import { CARRIAGE_RETURN, findLineEnd, isLineEnd, pastLineEnd, QUOTE, SPACE } from "../bytes.ts";
import { isVisibleAscii, spaceAt } from "../vector/white-space.ts";
import type { Chunk } from "./chunk.ts";
import { BROKEN_QUOTE, fieldCountFault } from "./faults.ts";
import { closesWell, FieldSplitter, UNCLOSED } from "./fields.ts";
import type { DelimitedLayout } from "./layout.ts";
import { OrdinaryRows } from "./ordinary-rows.ts";
import { restoreMended } from "./repair.ts";
import { emptyTally, NEED_MORE, type Scanner, type Window } from "./scanner.ts";

/** Text seldom has this many separators in just the places that further records would have them. */
const TELLING_SEPARATORS = 6;

/** The end of the line at `at` if it holds only white space, separators and empty quotes, or else -1. */
export function blankLineEnd(bytes: Uint8Array, at: number, delimiter: number): number {
  let i = at;
  while (!isLineEnd(bytes[i])) {
    const emptyQuotes = bytes[i] === QUOTE && bytes[i + 1] === QUOTE && bytes[i + 2] !== QUOTE;
    const size = bytes[i] === delimiter ? 1 : emptyQuotes ? 2 : spaceAt(bytes, i);
    if (size === 0) return -1;
    i += size;
  }
  return i;
}

export function nextLineStart(bytes: Uint8Array, at: number, limit: number): number {
  return Math.min(pastLineEnd(bytes, findLineEnd(bytes, at, limit)), limit);
}

/** Whether a line that ends at `end` may go on past the window, if only by the second byte of CR LF. */
export function isCutOff(bytes: Uint8Array, end: number, { limit, last }: Window): boolean {
  return !last && (end >= limit || (end === limit - 1 && bytes[end] === CARRIAGE_RETURN));
}

export class DelimitedScanner implements Scanner {
  tally = emptyTally();
  readonly shortcut: OrdinaryRows | undefined;
  private readonly splitter: FieldSplitter;

  constructor(
    private readonly chunk: Chunk,
    private readonly layout: DelimitedLayout,
  ) {
    this.splitter = new FieldSplitter(chunk, layout.delimiter);
    this.shortcut =
      chunk.width > 1 && !layout.trailingSeparator
        ? new OrdinaryRows(chunk, layout.delimiter, this.swallowsRecords.bind(this))
        : undefined;
  }

  next(at: number, window: Window): number {
    const { chunk, splitter } = this;
    const { bytes } = chunk.store;
    const first = bytes[at];
    if (!isVisibleAscii(first) || first === this.layout.delimiter || first === QUOTE) {
      const end = this.skippedLineEnd(at);
      if (end >= 0) return this.skipLine(end, window);
    }
    const tail = chunk.store.length;
    const end = splitter.split(at, window.limit);
    if (end >= 0 && isCutOff(bytes, end, window)) return NEED_MORE;
    const isWhole = end >= 0 && this.fits() && !this.swallowsRecords(at, end, splitter.lineEnds);
    if (isWhole) return this.add(at, end, splitter.lineEnds, 0, window);
    chunk.store.length = tail;
    return this.malformed(at, end, window);
  }

  candidate(at: number, limit: number): number {
    return nextLineStart(this.chunk.store.bytes, at, limit);
  }

  finish(): void {
    if (this.layout.repair) restoreMended(this.chunk, this.layout.repair);
  }

  /** With one column, a blank line is a missing value, and only a row of separators is skipped. */
  private skippedLineEnd(at: number): number {
    const { bytes } = this.chunk.store;
    const { delimiter, keepsEmptyRows } = this.layout;
    if (keepsEmptyRows) return -1;
    const end = blankLineEnd(bytes, at, delimiter);
    if (end < 0 || this.chunk.width > 1) return end;
    const separators = bytes.subarray(at, end).filter((byte) => byte === delimiter).length;
    return separators > (this.layout.trailingSeparator ? 1 : 0) ? end : -1;
  }

  private skipLine(end: number, window: Window): number {
    const { bytes } = this.chunk.store;
    if (isCutOff(bytes, end, window)) return NEED_MORE;
    this.tally.lines++;
    this.tally.blankLines++;
    return Math.min(pastLineEnd(bytes, end), window.limit);
  }

  private fits(): boolean {
    const { fields, endsEmpty, overflows } = this.splitter;
    const { width } = this.chunk;
    // Where every line ends with a separator, an empty last field is that separator's, and the record is short.
    if (fields === width) return !(endsEmpty && this.layout.trailingSeparator && width > 1);
    return fields > width && fields <= this.layout.mostFields && !overflows;
  }

  private add(start: number, end: number, lineEnds: number, fault: number, { limit }: Window): number {
    const { chunk, splitter, tally } = this;
    chunk.add(start, end, tally.lines, fault, splitter.requoted || splitter.fields > chunk.width || start === end);
    tally.lines += lineEnds + 1;
    if (lineEnds > 0) tally.multilineRecords++;
    return Math.min(pastLineEnd(chunk.store.bytes, end), limit);
  }

  private malformed(at: number, end: number, window: Window): number {
    const { bytes } = this.chunk.store;
    const { fields, lineEnds } = this.splitter;
    if (end === UNCLOSED && !window.last && (!window.beyond || closesWell(window.beyond, this.layout.delimiter))) {
      return NEED_MORE;
    }
    const firstEnd = findLineEnd(bytes, at, window.limit);
    if (isCutOff(bytes, firstEnd, window)) return NEED_MORE;
    if (end < 0 || (lineEnds > 0 && this.startsWithRecords(at, end, 2))) {
      return this.add(at, firstEnd, 0, BROKEN_QUOTE, window);
    }
    const surplus = this.layout.trailingSeparator && this.splitter.endsEmpty ? 1 : 0;
    return this.add(at, end, lineEnds, fieldCountFault(fields - surplus), window);
  }

  /** Two stray quotes in one column make a field of all that lies between them, and the record still fits. */
  private swallowsRecords(at: number, end: number, lineEnds: number): boolean {
    if (lineEnds === 0) return false;
    // With no header, the text is a table that Rowgate wrote out itself.
    const mayHaveStrays = this.layout.headerLine !== undefined;
    const lines = 1 + Math.ceil(TELLING_SEPARATORS / (this.chunk.width - 1));
    const mayBeRecords = mayHaveStrays && lineEnds + 1 >= lines && this.startsWithRecords(at, end, lines);
    return mayBeRecords && !this.quotesProse(at, end);
  }

  /** Whether white space follows every separator between quotes, as in a sentence, though not every one outside them. */
  private quotesProse(at: number, end: number): boolean {
    const { bytes } = this.chunk.store;
    let [isQuoted, isTightOutside] = [false, false];
    for (let i = at; i < end; i++) {
      if (bytes[i] === QUOTE) isQuoted = !isQuoted;
      if (bytes[i] !== this.layout.delimiter || bytes[i + 1] === SPACE) continue;
      if (isQuoted && !isLineEnd(bytes[i + 1])) return false;
      isTightOutside ||= !isQuoted;
    }
    return isTightOutside;
  }

  /** Whether this many lines from `at` each have a record's fields, as they do when a stray quote has joined them. */
  private startsWithRecords(at: number, end: number, lines: number): boolean {
    const { bytes } = this.chunk.store;
    const { delimiter, mostFields } = this.layout;
    for (let line = 0, i = at; line < lines; line++, i = pastLineEnd(bytes, i)) {
      let fields = 1;
      for (; i < end && !isLineEnd(bytes[i]); i++) if (bytes[i] === delimiter) fields++;
      if (fields < this.chunk.width || fields > mostFields) return false;
    }
    return true;
  }
}
