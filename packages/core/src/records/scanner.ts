/** The source text at the front of a chunk's store. The byte at `limit` is a line feed, so no loop runs past it. */
export interface Window {
  limit: number;
  /** Whether the records end at `limit`. */
  last: boolean;
  /** The text after `limit`, piece by piece, once the window has grown as far as it may. */
  beyond?: Iterable<Uint8Array>;
}

/** What a record is depends on bytes past the window. */
export const NEED_MORE = -1;

export interface Tally {
  lines: number;
  blankLines: number;
  multilineRecords: number;
}

export function emptyTally(): Tally {
  return { lines: 0, blankLines: 0, multilineRecords: 0 };
}

/** Reads in one tight loop the ordinary records, which are nearly all, just as its scanner would one by one. */
export interface Shortcut {
  /** Called once with each window's text. Says whether that is surely all ASCII. */
  prepare(limit: number): boolean;
  /** Adds those that start before `stop`, until the chunk is full. Returns where the first starts that it did not read. */
  read(from: number, stop: number, limit: number, tally: Tally): number;
}

/** Finds the records of one format. What it finds never depends on where windows end. */
export interface Scanner {
  tally: Tally;
  readonly shortcut?: Shortcut;
  /** Reads one record into the chunk, or skips a blank line. Returns where the next starts, or `NEED_MORE`. */
  next(at: number, window: Window): number;
  /** The first position after `at` where a record may start, or `limit`. */
  candidate(at: number, limit: number): number;
  /** Called with each full chunk. */
  finish?(): void;
  /** Gives up the paths of the fields that it has met and that the layout lacks. */
  takeDiscoveries?(): string[][];
}
