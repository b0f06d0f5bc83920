import { LINE_FEED } from "../bytes.ts";
import type { Disk } from "../engine/disk.ts";
import { LIMITS } from "../limits.ts";
import { Chunk, capacityFor } from "./chunk.ts";
import { DelimitedScanner } from "./delimited.ts";
import { Refusal, tooLong, tooSparse } from "./faults.ts";
import { JsonScanner } from "./json.ts";
import type { Layout } from "./layout.ts";
import { emptyTally, NEED_MORE, type Scanner, type Window } from "./scanner.ts";
import { checkText } from "./utf8.ts";

/** The longest record, and its line end. */
const LARGEST_WINDOW = LIMITS.recordBytes + 2;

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

  /** Completes a chunk whose records the caller has had scanned. */
  finish(): void {
    checkText(this.chunk);
    this.scanner.finish?.();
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
    for (let size = this.size; ; size = Math.min(size * 4, LARGEST_WINDOW)) {
      const window = this.load(this.position, size);
      const consumed = this.scan(0, Math.min(stop - this.base, window.limit) | 0, window, chunk.capacity);
      if (consumed === 0 && size === LARGEST_WINDOW) throw tooLong();
      if (consumed === 0) continue;
      this.position += consumed;
      // Short records fill the chunk early, and the rest of the window would be read again and again.
      this.size = Math.min(this.chunkBytes, chunk.count === chunk.capacity ? consumed + (consumed >> 3) : size * 2);
      return;
    }
  }

  private scan(from: number, stop: number, window: Window, mostRecords: number): number {
    const { chunk, scanner } = this;
    let at = from;
    while (at < stop && chunk.count < mostRecords) {
      const next = scanner.next(at, window);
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
