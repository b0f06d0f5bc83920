import {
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
import type { Column } from "../contract/model.ts";
import type { Disk } from "../engine/disk.ts";
import { LIMITS } from "../limits.ts";
import { looseName } from "../names.ts";
import { RowgateError } from "../problem.ts";
import { skipSpace, skipSpaceBack } from "../vector/white-space.ts";
import { refuseBinary } from "./binary.ts";
import { layOutDelimited } from "./header.ts";
import { skipJsonSpace } from "./json-syntax.ts";
import { type DelimitedLayout, type Format, isJson, type JsonLayout, type Layout, type Source } from "./layout.ts";

const EDGE_BYTES = 64 * 1024;

const EXTENSIONS: [RegExp, Format][] = [
  [/\.csv(\.gz)?$/i, "csv"],
  [/\.(tsv|tab)(\.gz)?$/i, "tsv"],
  [/\.(jsonl|ndjson)(\.gz)?$/i, "jsonl"],
  [/\.json(\.gz)?$/i, "json"],
];

function readText(disk: Disk, { file }: Source, start: number, end: number): Uint8Array {
  const text = new Uint8Array(end - start);
  disk.read(file, text, start);
  return text;
}

/** Enough whole lines to hold the titles, the header and some records. */
function readHead(disk: Disk, source: Source, first: Uint8Array): Uint8Array {
  let head = first;
  while (head.length < source.size && head.length <= LIMITS.recordBytes) {
    if (countLineEnds(head, 0, head.length) > 2 * LIMITS.titleLines)
      return head.subarray(0, head.findLastIndex(isLineEnd) + 1);
    head = readText(disk, source, 0, Math.min(source.size, head.length * 4 + 4));
  }
  return head;
}

/** Works out where a source's records are, from its name, its first lines and the contract's columns. */
export function layOut(disk: Disk, source: Source, columns: readonly Column[], hasHeader = true): Layout {
  if (source.layout) return source.layout;
  if (source.table) return layOutTable(source.table, source.size);
  const first = readText(disk, source, 0, Math.min(source.size, EDGE_BYTES));
  refuseBinary(source, first);
  const start = first[0] === 0xef && first[1] === 0xbb && first[2] === 0xbf ? 3 : 0;
  const format =
    source.format ?? EXTENSIONS.find(([ending]) => ending.test(source.name))?.[1] ?? formatOf(first, start);
  const tailStart = Math.max(0, source.size - EDGE_BYTES);
  const tail = () => readText(disk, source, tailStart, source.size);
  if (isJson(format)) return layOutJson(source, format, first, start, tail, columns);
  const head = readHead(disk, source, first);
  const layout = layOutDelimited({ ...source, format }, head, start, columns, hasHeader);
  return layout.names.length === 1 ? withoutBlankEdges(layout, head, tail(), tailStart) : layout;
}

export function layOutTable({ columns }: { columns: readonly { name: string }[] }, size: number): DelimitedLayout {
  const names = columns.map(({ name }) => name);
  const records = { start: 0, end: size, firstLine: 1, names, blankLines: 0, keepsEmptyRows: true };
  return { ...records, format: "csv", delimiter: COMMA, mostFields: names.length, trailingSeparator: false };
}

function formatOf(head: Uint8Array, start: number): Format {
  const first = skipJsonSpace(head, start, head.length);
  const second = head[skipJsonSpace(head, first + 1, head.length)];
  if (head[first] === OPEN_BRACE && second === QUOTE) return "jsonl";
  return head[first] === OPEN_BRACKET && (second === OPEN_BRACE || second === CLOSE_BRACKET) ? "json" : "csv";
}

/** With one column, a blank line is a missing value only between records. */
function withoutBlankEdges(layout: DelimitedLayout, head: Uint8Array, tail: Uint8Array, tailStart: number): Layout {
  const lastText = tailStart + skipSpaceBack(tail, 0, tail.length);
  const lastLineEnd = findLineEnd(tail, lastText - tailStart, tail.length);
  const end = Math.max(layout.start, Math.min(tailStart + pastLineEnd(tail, lastLineEnd), layout.end));
  const firstText = Math.min(skipSpace(head, layout.start, head.length), end);
  const start = Math.max(layout.start, head.subarray(0, firstText).findLastIndex(isLineEnd) + 1);
  const above = countLineEnds(head, layout.start, start);
  const below = countLineEnds(tail, Math.max(0, end - tailStart), tail.length);
  return { ...layout, start, end, firstLine: layout.firstLine + above, blankLines: above + below };
}

function layOutJson(
  source: Source,
  format: "json" | "jsonl",
  head: Uint8Array,
  top: number,
  readTail: () => Uint8Array,
  columns: readonly Column[],
): JsonLayout {
  const common = { names: [], paths: [], branches: branchesOf(columns), end: source.size };
  const first = skipJsonSpace(head, top, head.length);
  const second = skipJsonSpace(head, first + 1, head.length);
  const values = (start: number) => ({
    start,
    firstLine: 1 + countLineEnds(head, 0, start),
    indent: start - head.subarray(0, start).findLastIndex(isLineEnd) - 1,
  });
  const isArray = head[first] === OPEN_BRACKET && (format === "json" || formatOf(head, top) === "json");
  if (isArray) {
    const tail = readTail();
    const closing = skipSpaceBack(tail, 0, tail.length) - 1;
    if (tail[closing] === CLOSE_BRACKET) {
      const end = Math.max(second, source.size - tail.length + closing);
      return { ...common, ...values(second), format: "json", end };
    }
    const message = "the JSON array does not end with `]`";
    if (format === "json")
      throw new RowgateError({ message, hint: "The file may be cut short.", place: { file: source.name } });
  }
  const isPretty = head[first] === OPEN_BRACE && head[second] === QUOTE && countLineEnds(head, first, second) > 0;
  return { ...common, ...(isPretty ? values(first) : { start: top, firstLine: 1 }), format: "jsonl" };
}

/** `a` and `a.b`, for a column `a.b.c`. */
export function branchesOf(columns: readonly Column[]): string[] {
  const names = columns.flatMap(({ name, aliases }) => [name, ...aliases]).map((name) => looseName(name).split("."));
  return [...new Set(names.flatMap((parts) => parts.slice(1).map((_, i) => parts.slice(0, i + 1).join("."))))];
}
