// Finds records in a quarantine file without parsing the others. Rowgate wrote the file, so its quotes are balanced.

import { createReadStream } from "node:fs";

const QUOTE = 0x22;
const LINE_FEED = 0x0a;

export interface RawRecord {
  bytes: Buffer;
  /** Where the next one starts in the file. */
  end: number;
}

/** The records from a byte on, a block at a time. With `containing`, only those whose text holds it. */
export async function* recordsOf(path: string, start: number, containing = ""): AsyncGenerator<RawRecord[]> {
  const needle = Buffer.from(containing.replaceAll('"', '""'));
  let [offset, quoted] = [start, false];
  let unfinished: Buffer[] = [];
  for await (const chunk of createReadStream(path, { start, highWaterMark: 256 * 1024 })) {
    const ends: number[] = [];
    quoted = findEnds(chunk, quoted, ends);
    const records: RawRecord[] = [];
    if (ends.length > 0) {
      const first = Buffer.concat([...unfinished, chunk.subarray(0, ends[0])]);
      if (first.includes(needle)) records.push({ bytes: first, end: offset + ends[0] });
      for (let i = 1, hit = 0; i < ends.length; i++) {
        if (hit < ends[i - 1]) hit = chunk.indexOf(needle, ends[i - 1]);
        if (hit < 0) break;
        if (hit < ends[i]) records.push({ bytes: chunk.subarray(ends[i - 1], ends[i]), end: offset + ends[i] });
      }
      unfinished = [];
    }
    unfinished.push(chunk.subarray(ends.at(-1) ?? 0));
    offset += chunk.length;
    if (records.length > 0) yield records;
  }
}

/** Lists where each record ends, and returns whether the bytes end inside quotes. */
function findEnds(bytes: Uint8Array, startsQuoted: boolean, ends: number[]): boolean {
  let quoted = startsQuoted;
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i];
    if (byte > QUOTE) continue;
    if (byte === QUOTE) quoted = !quoted;
    else if (byte === LINE_FEED && !quoted) ends.push(i + 1);
  }
  return quoted;
}
