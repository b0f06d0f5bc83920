import { LINE_FEED } from "../bytes.ts";
import type { Disk } from "../engine/disk.ts";
import { LIMITS } from "../limits.ts";
import { Chunk, capacityFor } from "./chunk.ts";
import { DelimitedScanner } from "./delimited.ts";
import { Refusal, tooLong, tooSparse, UNMENDED } from "./faults.ts";
import { JsonScanner } from "./json.ts";
import type { Layout } from "./layout.ts";
import { emptyTally, NEED_MORE, type Scanner, type Shortcut, type Window } from "./scanner.ts";
import { checkText } from "./utf8.ts";

/** The longest record, and its line end. */
const LARGEST_WINDOW = LIMITS.recordBytes + 2;

/** Enough to read past a stretch for the end of its last record, if that is of a usual size. */
const PAST_STOP = 4096;

/** A guessed start is believed when this many well-formed records follow it, and given up after this many tries. */
const GUESS = { records: 4, tries: 64, bytes: 32 * 1024 };

/** Reads a source's records, a chunk at a time. `width` counts the columns that will be made of them. */
export class RecordReader {
  readonly chunk: Chunk;
  readonly scanner: Scanner;
  /** The position in the source of the store's first byte, and of the first record that has not been read. */
  base = 0;
  position = 0;
  private size: number;
  /** Where reading began, and the cells of the records since. */
  private origin = 0;
  private cells = 0;
  private isAscii = false;

  constructor(
    private readonly disk: Disk,
    private readonly file: number,
    private readonly layout: Layout,
    private readonly chunkBytes: number,
    width: number,
  ) {
    this.size = chunkBytes;
    this.chunk = new Chunk(layout.names.length, capacityFor(width));
    this.scanner = "paths" in layout ? new JsonScanner(this.chunk, layout) : new DelimitedScanner(this.chunk, layout);
  }

  seek(position: number): void {
    this.position = this.origin = position;
    this.cells = 0;
    this.scanner.tally = emptyTally();
    this.scanner.takeDiscoveries?.();
  }

  /** Fills the chunk with the next records that start before `stop`, and says whether any text was left. */
  read(stop: number): boolean {
    if (this.position >= stop) return false;
    try {
      this.scanGrowing(stop);
      this.refuseSparse();
    } catch (error) {
      if (error instanceof Refusal) error.line = this.scanner.tally.lines;
      throw error;
    }
    this.finish();
    return true;
  }

  /**
   * Fills the chunk with records that were read before, each of which has a line feed after it in `text`.
   * Why one is malformed may depend on its neighbours, which are not here, so it is given its fault.
   */
  readAgain(text: Uint8Array, records: readonly { start: number; end: number; fault: number }[]): void {
    const { chunk, scanner } = this;
    const { shortcut, tally } = scanner;
    chunk.reset(text.length);
    chunk.store.bytes.set(text);
    chunk.store.bytes[text.length] = LINE_FEED;
    this.isAscii = shortcut?.prepare(text.length) ?? false;
    const isRead = ({ fault }: { fault: number }) => fault === 0 || fault === UNMENDED;
    for (let row = 0, unread = 0; row < records.length; row = Math.max(row + 1, chunk.count)) {
      const { start, end, fault } = records[row];
      unread = Math.max(unread, row);
      while (unread < records.length && isRead(records[unread])) unread++;
      if (unread === row) chunk.add(start, end, 0, fault, false);
      else if ((shortcut?.read(start, records[unread - 1].start + 1, text.length, tally) ?? start) === start) {
        scanner.next(start, { limit: end, last: true, beyond: undefined });
      }
    }
    this.finish();
  }

  /** Where the first record at or after `position` most likely starts. Only reading from the top can make sure. */
  guessStart(position: number): number {
    const window = this.load(position - 1, GUESS.bytes);
    const first = this.scanner.candidate(0, window.limit);
    for (let at = first, tries = 0; at < window.limit && tries < GUESS.tries; tries++) {
      if (this.readsWell(at, window)) return this.base + at;
      at = this.scanner.candidate(at, window.limit);
    }
    return this.base + first;
  }

  private finish(): void {
    if (!this.isAscii) checkText(this.chunk);
    this.scanner.finish?.();
  }

  private refuseSparse(): void {
    const { count, width } = this.chunk;
    this.cells += count * width;
    if (this.cells > Math.max(LIMITS.cells, LIMITS.cellsPerByte * (this.position - this.origin)))
      throw tooSparse(width, "paths" in this.layout);
  }

  private readsWell(from: number, window: Window): boolean {
    const { chunk } = this;
    chunk.reset(window.limit);
    try {
      this.scan(from, window.limit, window, Math.min(GUESS.records, chunk.capacity));
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
    return chunk.count > 0 && chunk.fault.subarray(0, chunk.count).every((fault) => fault === 0);
  }

  private scanGrowing(stop: number): void {
    const { chunk } = this;
    const { shortcut } = this.scanner;
    const left = stop - this.position + PAST_STOP;
    for (let size = Math.min(this.size, left); ; size = Math.min(size * 4, LARGEST_WINDOW)) {
      const window = this.load(this.position, size);
      const end = Math.min(stop - this.base, window.limit) | 0;
      this.isAscii = shortcut?.prepare(window.limit) ?? false;
      const consumed = this.scan(0, end, window, chunk.capacity, shortcut);
      if (consumed === 0 && size === LARGEST_WINDOW) throw tooLong();
      if (consumed === 0) continue;
      this.position += consumed;
      // Short records fill the chunk early, and the rest of the window would be read again and again.
      this.size = Math.min(
        this.chunkBytes,
        chunk.count === chunk.capacity ? consumed + (consumed >> 3) : this.size * 2,
      );
      return;
    }
  }

  /** Adds the records that start from `from` and before `stop`, while they fit, and returns where it got to. */
  private scan(from: number, stop: number, window: Window, mostRecords: number, shortcut?: Shortcut): number {
    const { chunk, scanner } = this;
    let at = from;
    while (at < stop && chunk.count < mostRecords) {
      let next = shortcut ? shortcut.read(at, stop, window.limit, scanner.tally) : at;
      if (next === at) next = scanner.next(at, window);
      if (next === NEED_MORE) break;
      at = next;
      // Only the record at the front has had all the room that a record may take.
      window.beyond = undefined;
    }
    return at;
  }

  private load(position: number, size: number): Window {
    const { chunk } = this;
    const limit = Math.min(size, this.layout.end - position) | 0;
    chunk.reset(limit);
    this.disk.read(this.file, chunk.store.bytes.subarray(0, limit), position);
    chunk.store.bytes[limit] = LINE_FEED;
    this.base = position;
    const beyond = size === LARGEST_WINDOW ? this.textFrom(position + limit) : undefined;
    return { limit, last: position + limit === this.layout.end, beyond };
  }

  private *textFrom(start: number): Iterable<Uint8Array> {
    const buffer = new Uint8Array(GUESS.bytes);
    for (let position = start; position < this.layout.end; position += buffer.length) {
      const piece = buffer.subarray(0, Math.min(buffer.length, this.layout.end - position));
      this.disk.read(this.file, piece, position);
      yield piece;
    }
  }
}
