import {
  BACKSLASH,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COMMA,
  countLineEnds,
  findLineEnd,
  isLineEnd,
  OPEN_BRACE,
  OPEN_BRACKET,
  pastLineEnd,
  QUOTE,
} from "../bytes.ts";
import { skipSpace, skipSpaceBack } from "../vector/white-space.ts";
import type { Chunk } from "./chunk.ts";
import { isCutOff, nextLineStart } from "./delimited.ts";
import { BROKEN_JSON, DOUBLED_KEY, NOT_AN_OBJECT } from "./faults.ts";
import { ObjectReader } from "./json-object.ts";
import { findLineEndByWords, isJsonSpace, skipJsonSpace, skipValue } from "./json-syntax.ts";
import type { JsonLayout } from "./layout.ts";
import { OrdinaryLines } from "./ordinary-lines.ts";
import { emptyTally, NEED_MORE, type Scanner, type Window } from "./scanner.ts";

/** Reads JSON Lines, or a run of values that may span lines, as the inside of an array is. */
export class JsonScanner implements Scanner {
  tally = emptyTally();
  readonly shortcut: OrdinaryLines | undefined;
  private readonly objects: ObjectReader;
  private readonly indent: number | undefined;

  constructor(
    private readonly chunk: Chunk,
    layout: JsonLayout,
  ) {
    this.objects = new ObjectReader(chunk, layout);
    this.indent = layout.indent;
    this.shortcut = layout.indent === undefined ? new OrdinaryLines(chunk, layout) : undefined;
  }

  next(at: number, window: Window): number {
    return this.indent === undefined ? this.nextLine(at, window) : this.nextValue(at, window, this.indent);
  }

  candidate(at: number, limit: number): number {
    const { bytes } = this.chunk.store;
    if (this.indent === undefined) return nextLineStart(bytes, at, limit);
    for (let i = at + 1; i < limit; i++) {
      if (bytes[i] === OPEN_BRACE && (bytes[i - 1] === COMMA || isJsonSpace(bytes[i - 1]))) return i;
    }
    return limit;
  }

  takeDiscoveries(): string[][] {
    return this.objects.takeDiscoveries();
  }

  private nextLine(at: number, window: Window): number {
    const { chunk, tally } = this;
    const { bytes } = chunk.store;
    const lineEnd = findLineEndByWords(chunk.store, at);
    if (isCutOff(bytes, lineEnd, window)) return NEED_MORE;
    const start = bytes[at] === OPEN_BRACE ? at : skipSpace(bytes, at, lineEnd);
    if (start === lineEnd) tally.blankLines++;
    else {
      const end = bytes[lineEnd - 1] === CLOSE_BRACE ? lineEnd : skipSpaceBack(bytes, start, lineEnd);
      this.add(start, end, this.read(start, end) === end);
    }
    tally.lines++;
    return Math.min(pastLineEnd(bytes, lineEnd), window.limit);
  }

  private nextValue(at: number, { limit, last }: Window, indent: number): number {
    const { bytes } = this.chunk.store;
    const seamEnd = pastSeam(bytes, at, limit);
    if (seamEnd > at) {
      if (seamEnd >= limit && !last) return NEED_MORE;
      this.tally.lines += countLineEnds(bytes, at, seamEnd);
      return seamEnd;
    }
    const tail = this.chunk.store.length;
    let end = this.read(at, limit);
    const valid = end >= 0 && mayFollowValue(bytes, skipJsonSpace(bytes, end, limit), limit);
    if (!valid) end = skipBroken(bytes, at, limit, indent);
    let next = skipJsonSpace(bytes, end, limit);
    if (bytes[next] === COMMA) next = skipJsonSpace(bytes, next + 1, limit);
    if (next >= limit && !last) return NEED_MORE;
    if (!valid) this.chunk.store.length = tail;
    this.add(at, end, valid);
    const inside = countLineEnds(bytes, at, end);
    if (inside > 0) this.tally.multilineRecords++;
    this.tally.lines += inside + countLineEnds(bytes, end, next);
    return next;
  }

  private read(at: number, limit: number): number {
    const { store } = this.chunk;
    return store.bytes[at] === OPEN_BRACE ? this.objects.read(at, limit) : skipValue(store, at, limit, 0);
  }

  private add(start: number, end: number, valid: boolean): void {
    const { chunk, objects } = this;
    const isObject = chunk.store.bytes[start] === OPEN_BRACE;
    const fault = !valid ? BROKEN_JSON : !isObject ? NOT_AN_OBJECT : objects.doubled ? DOUBLED_KEY : 0;
    if (fault === 0) objects.keep(start, end);
    chunk.add(start, end, this.tally.lines, fault, false);
    if (fault === 0 && !objects.hasNewKeys) this.shortcut?.missed();
  }
}

/** Exports that were appended to one file meet in `] [`. Gives where the later one's values start, or else `at`. */
function pastSeam(bytes: Uint8Array, at: number, limit: number): number {
  if (bytes[at] !== CLOSE_BRACKET) return at;
  const opening = skipJsonSpace(bytes, at + 1, limit);
  return bytes[opening] === OPEN_BRACKET ? skipJsonSpace(bytes, opening + 1, limit) : at;
}

function mayFollowValue(bytes: Uint8Array, at: number, limit: number): boolean {
  const byte = bytes[at];
  return byte === COMMA || byte === OPEN_BRACE || isLineEnd(byte) || pastSeam(bytes, at, limit) > at;
}

/** A broken value ends where its brackets balance, or before a line that opens an object as far out as records do. */
function skipBroken(bytes: Uint8Array, at: number, limit: number, indent: number): number {
  let depth = 0;
  let i = at;
  for (; i < limit; i++) {
    const byte = bytes[i];
    if (byte === QUOTE) i = endOfLooseString(bytes, i + 1, limit);
    else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) depth++;
    else if (depth <= 0 && pastSeam(bytes, i, limit) > i) break;
    else if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) depth--;
    else if (byte === COMMA && depth <= 0) return i;
    else if (isLineEnd(byte) && opensRecord(bytes, i + 1, indent)) break;
  }
  return skipSpaceBack(bytes, at, Math.min(i, limit));
}

/** The closing quote, or else the last byte of the line. */
function endOfLooseString(bytes: Uint8Array, from: number, limit: number): number {
  let i = from;
  while (bytes[i] !== QUOTE && !isLineEnd(bytes[i])) i += bytes[i] === BACKSLASH && !isLineEnd(bytes[i + 1]) ? 2 : 1;
  return bytes[i] === QUOTE ? i : Math.min(i, limit) - 1;
}

function opensRecord(bytes: Uint8Array, lineStart: number, indent: number): boolean {
  return bytes[skipJsonSpace(bytes, lineStart, findLineEnd(bytes, lineStart, lineStart + indent))] === OPEN_BRACE;
}
