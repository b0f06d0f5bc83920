import { CARRIAGE_RETURN, isLineEnd, LINE_FEED, QUOTE, startsLineEnd } from "../bytes.ts";
import { mayBeSpace } from "../vector/white-space.ts";
import { WordBuffer } from "../words.ts";
import type { Chunk } from "./chunk.ts";
import { unescapeCell } from "./fields.ts";
import { MOST_MARKED, mark, nextMark } from "./marks.ts";
import type { Shortcut, Tally } from "./scanner.ts";

/** An ordinary delimited record has a field for each column, has quotes only around fields, and is surely not blank. */
export class OrdinaryRows implements Shortcut {
  /** The slots of the cells that hold doubled quotes. */
  private readonly escaped = new WordBuffer();
  // Of the record in hand.
  private lineEnds = 0;
  private requoted = false;

  constructor(
    private readonly chunk: Chunk,
    private readonly delimiter: number,
    /** Whether what seems one record of several lines is more likely several. */
    private readonly swallowsRecords: (start: number, end: number, lineEnds: number) => boolean,
  ) {}

  prepare(limit: number): boolean {
    return limit < MOST_MARKED && mark(this.chunk.store.bytes.buffer, limit, this.delimiter);
  }

  read(from: number, stop: number, limit: number, tally: Tally): number {
    const { chunk, escaped } = this;
    const next = limit < MOST_MARKED ? this.split(from, stop, limit, tally) : from;
    for (let i = 0; i < escaped.length; i++) {
      // The last of them may be of a record that was given up.
      if (escaped.words[i] % chunk.capacity < chunk.count) unescapeCell(chunk, escaped.words[i]);
    }
    escaped.length = 0;
    return next;
  }

  private split(from: number, stop: number, limit: number, tally: Tally): number {
    const { chunk, delimiter } = this;
    const { cellStart, cellEnd, capacity } = chunk;
    const { bytes } = chunk.store;
    const lastField = (chunk.width - 1) * capacity;
    let record = from;
    while (record < stop && chunk.count < capacity) {
      const row = chunk.count;
      let slot = row;
      let start = record;
      let end = nextMark(start);
      this.lineEnds = 0;
      this.requoted = false;
      for (;;) {
        while (bytes[end] === delimiter && slot < lastField) {
          cellStart[slot] = start;
          cellEnd[slot] = end;
          slot = (slot + capacity) | 0;
          start = (end + 1) | 0;
          end = nextMark(start);
        }
        if (end !== start || bytes[end] !== QUOTE) {
          cellStart[slot] = start;
          cellEnd[slot] = end;
          break;
        }
        end = this.quoted(slot, start + 1, limit);
        if (bytes[end] !== delimiter || slot >= lastField) break;
        slot = (slot + capacity) | 0;
        start = (end + 1) | 0;
        end = nextMark(start);
      }
      const last = bytes[end] === CARRIAGE_RETURN ? end + 1 : end;
      if (slot < lastField || last >= limit || bytes[last] !== LINE_FEED) break;
      if (mayBeBlank(chunk, row) && mayBeBlank(chunk, slot)) break;
      if (this.lineEnds > 0 && this.swallowsRecords(record, end, this.lineEnds)) break;
      chunk.add(record, end, tally.lines, 0, this.requoted);
      tally.lines += this.lineEnds + 1;
      tally.multilineRecords += this.lineEnds > 0 ? 1 : 0;
      record = last + 1;
    }
    return record;
  }

  /** Reads a field from after its opening quote. Returns the position after its closing one, or else `limit`. */
  private quoted(slot: number, start: number, limit: number): number {
    const { chunk, delimiter } = this;
    const { bytes } = chunk.store;
    let needsQuotes = false;
    let escapes = false;
    let end = nextMark(start);
    for (; end < limit && (bytes[end] !== QUOTE || bytes[end + 1] === QUOTE); end = nextMark(end + 1)) {
      const byte = bytes[end];
      if (byte === QUOTE) {
        escapes = true;
        end++;
      } else if (byte === delimiter) needsQuotes = true;
      else if (isLineEnd(byte)) {
        needsQuotes = true;
        if (startsLineEnd(bytes, end)) this.lineEnds++;
      }
    }
    chunk.cellStart[slot] = start;
    chunk.cellEnd[slot] = end;
    if (escapes) this.escaped.push(slot);
    else if (!needsQuotes) this.requoted = true;
    return Math.min(end + 1, limit);
  }
}

function mayBeBlank({ store, cellStart, cellEnd }: Chunk, slot: number): boolean {
  return cellStart[slot] === cellEnd[slot] || mayBeSpace(store.bytes[cellStart[slot]]);
}
