import { CARRIAGE_RETURN, LINE_FEED, QUOTE } from "../bytes.ts";
import { mayBeSpace } from "../vector/white-space.ts";
import { WordBuffer } from "../words.ts";
import type { Chunk } from "./chunk.ts";
import { unescapeCell } from "./fields.ts";
import { firstMark, MARKS_A_WORD, Marks, marksFrom } from "./marks.ts";
import type { Shortcut } from "./scanner.ts";

// What has been met of a field. A quoted one has a bit for each of the last three.
const BARE = 0;
const QUOTED = 1;
const HAS_SEPARATORS = 2;
const HAS_ESCAPES = 4;

/** An ordinary delimited record is one whole line with a field for each column, and is surely not blank. */
export class OrdinaryRows implements Shortcut {
  private readonly marks: Marks;
  /** The slots of the cells that hold doubled quotes. */
  private readonly escaped = new WordBuffer();

  constructor(
    private readonly chunk: Chunk,
    private readonly delimiter: number,
  ) {
    this.marks = new Marks(delimiter);
  }

  prepare(limit: number): boolean {
    this.escaped.reserve(Math.min(limit >> 2, this.chunk.cellStart.length) + 1);
    return this.marks.mark(this.chunk.store.bytes.buffer, limit);
  }

  read(from: number, stop: number, limit: number): number {
    const { chunk, escaped } = this;
    const next = this.split(from, stop, limit);
    for (let i = 0; i < escaped.length; i++) unescapeCell(chunk, escaped.words[i]);
    escaped.length = 0;
    return next;
  }

  /** Steps from mark to mark. */
  private split(from: number, stop: number, limit: number): number {
    const { chunk, delimiter, escaped } = this;
    const { cellStart, cellEnd, capacity } = chunk;
    const { bytes } = chunk.store;
    const marks = this.marks.view;
    const lastField = (chunk.width - 1) * capacity;
    let record = from;
    let start = from;
    let slot = chunk.count;
    let field = BARE;
    let requoted = 0;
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
        if (byte !== QUOTE && byte !== delimiter) break;
        if (byte === delimiter) {
          field |= HAS_SEPARATORS;
          continue;
        }
        byte = bytes[i++];
        if (byte === QUOTE) {
          field |= HAS_ESCAPES;
          continue;
        }
        if (field === QUOTED) requoted = 1;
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
      chunk.start[row] = record;
      chunk.end[row] = lineEnd;
      chunk.altered[row] = requoted;
      escaped.length = escapes;
      chunk.count = slot = row + 1;
      record = start = i;
      requoted = 0;
      if (i >= stop || slot === capacity) break;
    }
    return record;
  }
}

function mayBeBlank(bytes: Uint8Array, start: number, end: number): boolean {
  return start === end || mayBeSpace(bytes[start]);
}
