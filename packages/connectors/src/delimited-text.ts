// Delimited text as strings, for what passes between the engine's files and other systems.

import { fstatSync } from "node:fs";
import type { Source } from "@rowgate/core";
import { type DelimitedLayout, type JsonLayout, type Layout, layOutTable, RecordReader } from "@rowgate/core/records";
import type { Disk } from "@rowgate/core/tasks";
import { piecesOf } from "./files/pieces.ts";

const [QUOTE, COMMA, LINE_FEED] = Buffer.from('",\n');
const CHUNK_BYTES = 128 * 1024;

export function csvCell(text: string, delimiter = ","): string {
  return /["\r\n]/.test(text) || text.includes(delimiter) ? quoted(text) : text;
}

export function quoted(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}

export interface TextRecord {
  /** How many lines are between the first record's and its own. */
  line: number;
  /** A malformed record has only its text, and so has one of JSON. */
  cells: string[] | string;
}

/** A chunk's records at a time. As `latin1`, bytes that do not decode can be written back as they were. */
export function* recordsOf(
  disk: Disk,
  file: number,
  layout: Layout,
  encoding: "utf8" | "latin1" = "utf8",
): Generator<TextRecord[]> {
  const reader = new RecordReader(disk, file, layout, CHUNK_BYTES, layout.names.length);
  const { chunk } = reader;
  reader.seek(layout.start);
  while (reader.read(layout.end)) {
    const { store, cellStart, cellEnd, capacity, width } = chunk;
    const bytes = Buffer.from(store.bytes.buffer, store.bytes.byteOffset, store.length);
    // Slicing one string is several times faster than decoding each cell.
    const whole = store.ascii || encoding === "latin1" ? bytes.toString("latin1") : undefined;
    const textOf = (start: number, end: number) => whole?.slice(start, end) ?? bytes.toString("utf8", start, end);
    const records: TextRecord[] = [];
    for (let row = 0; row < chunk.count; row++) {
      const cells: string[] = [];
      const isWhole = chunk.fault[row] !== 0 || "paths" in layout;
      for (let slot = row; !isWhole && cells.length < width; slot += capacity) {
        cells.push(textOf(cellStart[slot], cellEnd[slot]));
      }
      records.push({ line: chunk.line[row], cells: isWhole ? textOf(chunk.start[row], chunk.end[row]) : cells });
    }
    yield records;
  }
}

/** Rows that a database gave as CSV with no header. */
export function tableSource(
  name: string,
  text: Pick<Source, "file" | "size">,
  names: string[],
  typed: boolean[],
): Source {
  return { name, ...text, encoding: "utf-8", layout: layOutRows(names, text.size), typed };
}

/** Of CSV with no header. */
export function layOutRows(names: string[], size: number): DelimitedLayout {
  return layOutTable({ columns: names.map((name) => ({ name })) }, size);
}

/** Of JSON Lines with nothing before or after their records. */
export function layOutLines(size: number, branches: string[] = []): JsonLayout {
  return { format: "jsonl", start: 0, end: size, firstLine: 1, names: [], paths: [], branches };
}

/** Of CSV that a run wrote, whose first record is its header. */
export function layOutOwn(disk: Disk, file: number): DelimitedLayout {
  const { size } = fstatSync(file);
  let width = 1;
  let start = 0;
  let isQuoted = false;
  for (const piece of piecesOf(disk, file, 0, size)) {
    const end = piece.findIndex((byte) => {
      if (byte === QUOTE) isQuoted = !isQuoted;
      if (byte === COMMA && !isQuoted) width++;
      return byte === LINE_FEED && !isQuoted;
    });
    start += end < 0 ? piece.length : end + 1;
    if (end >= 0) break;
  }
  const header = layOutRows(new Array<string>(width).fill(""), start);
  const [[{ cells }]] = recordsOf(disk, file, header);
  return { ...header, names: [cells].flat(), start, end: size };
}
