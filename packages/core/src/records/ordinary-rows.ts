import { CARRIAGE_RETURN, isLineEnd, LINE_FEED, QUOTE, startsLineEnd } from "../bytes.ts";
import { mayBeSpace } from "../vector/white-space.ts";
import { WordBuffer } from "../words.ts";
import type { Chunk } from "./chunk.ts";
import { unescapeCell } from "./fields.ts";
import { firstMark, MARKS_A_WORD, Marks, marksFrom } from "./marks.ts";
import type { Shortcut, Tally } from "./scanner.ts";

// What has been met of a field. A quoted one has a bit for each of the last three.
const BARE = 0;
const QUOTED = 1;
const NEEDS_QUOTES = 2;
const HAS_ESCAPES = 4;

/** An ordinary delimited record has a field for each column, has quotes only around fields, and is surely not blank. */
export class OrdinaryRows implements Shortcut {
  private readonly marks: Marks;
  /** The slots of the cells that hold doubled quotes. */
  private readonly escaped = new WordBuffer();

  constructor(
    private readonly chunk: Chunk,
    private readonly delimiter: number,
    /** Whether what seems one record of several lines is more likely several. */
    private readonly swallowsRecords: (start: number, end: number, lineEnds: number) => boolean,
  ) {
    this.marks = new Marks(delimiter);
  }

  prepare(limit: number): boolean {
    this.escaped.reserve(Math.min(limit >> 2, this.chunk.cellStart.length) + 1);
    return this.marks.mark(this.chunk.store.bytes.buffer, limit);
  }

  read(from: number, stop: number, limit: number, tally: Tally): number {
    const { chunk, escaped } = this;
    const next = this.split(from, stop, limit, tally);
    for (let i = 0; i < escaped.length; i++) unescapeCell(chunk, escaped.words[i]);
    escaped.length = 0;
    return next;
  }

  /** Steps from mark to mark. */
  private split(from: number, stop: number, limit: number, tally: Tally): number {
    const { chunk, delimiter, escaped } = this;
    const { cellStart, cellEnd, capacity } = chunk;
    const { bytes } = chunk.store;
    const marks = this.marks.view;
    const lastField = (chunk.width - 1) * capacity;
    let record = from;
    let start = from;
    let slot = chunk.count;
    let field = BARE;
    let requoted = false;
    let lineEnds = 0;
    let escapes = 0;
    for (let i = from; ; ) {
      const ahead = marksFrom(marks, i);
      if (ahead === 0) {
        i = (i + MARKS_A_WORD) | 0;
        continue;
      }
      const end = (i + firstMark(ahead)) | 0;
      let byte = bytes[end];
      i = (end + 1) | 0;
      if (field !== BARE) {
        if (byte !== QUOTE) {
          if (end >= limit) break;
          if (byte === delimiter || isLineEnd(byte)) field |= NEEDS_QUOTES;
          if (startsLineEnd(bytes, end)) lineEnds++;
          continue;
        }
        byte = bytes[i++];
        if (byte === QUOTE) {
          field |= HAS_ESCAPES;
          continue;
        }
        if (field === QUOTED) requoted = true;
        if (field >= HAS_ESCAPES) escaped.words[escapes++] = slot;
        field = BARE;
      } else if (byte === QUOTE && end === start) {
        field = QUOTED;
        start = i;
        continue;
      }
      cellStart[slot] = start;
      cellEnd[slot] = end;
      if (slot < lastField) {
        if (byte !== delimiter) break;
        slot = (slot + capacity) | 0;
        start = i;
        continue;
      }
      const lineEnd = i - 1;
      const row = slot - lastField;
      if (byte === CARRIAGE_RETURN && bytes[i] === LINE_FEED) i++;
      else if (byte !== LINE_FEED) break;
      if (i > limit || (mayBeBlank(bytes, start, end) && mayBeBlank(bytes, cellStart[row], cellEnd[row]))) break;
      if (lineEnds > 0 && this.swallowsRecords(record, lineEnd, lineEnds)) break;
      chunk.add(record, lineEnd, tally.lines, 0, requoted);
      tally.lines += lineEnds + 1;
      tally.multilineRecords += lineEnds > 0 ? 1 : 0;
      escaped.length = escapes;
      slot = row + 1;
      record = start = i;
      requoted = false;
      lineEnds = 0;
      if (i >= stop || slot === capacity) break;
    }
    return record;
  }
}

function mayBeBlank(bytes: Uint8Array, start: number, end: number): boolean {
  return start === end || mayBeSpace(bytes[start]);
}
