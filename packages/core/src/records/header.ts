import { COMMA, decode, encode, isLineEnd, LINE_FEED, pastLineEnd, TAB } from "../bytes.ts";
import type { Column } from "../contract/model.ts";
import { LIMITS } from "../limits.ts";
import { RowgateError } from "../problem.ts";
import { skipSpace } from "../vector/white-space.ts";
import { matchColumns } from "./binding.ts";
import { Chunk } from "./chunk.ts";
import { blankLineEnd, nextLineStart } from "./delimited.ts";
import { ENCODING_HINT, nameTooLong, tooLong, tooWide } from "./faults.ts";
import { FieldSplitter } from "./fields.ts";
import type { DelimitedLayout, Source } from "./layout.ts";
import { LEADING_COLUMNS, RAW_COLUMN, unguarded } from "./repair.ts";
import { decodeStrictly } from "./utf8.ts";

const [SEMICOLON, BAR] = encode(";|");
const SAMPLED_RECORDS = 100;

/** A line of the head, split by one separator. */
interface Line {
  number: number;
  start: number;
  end: number;
  lineEnds: number;
  delimiter: number;
  fields: number;
  /** How many fields it has, up to its last that is not blank. */
  filled: number;
}

interface Header extends Line {
  cells: string[];
}

/** The first lines of a file, which can be split by any separator. */
class Head {
  private readonly chunk = new Chunk(LIMITS.columns + 1, 1);
  readonly bytes: Uint8Array;
  readonly limit: number;

  constructor(text: Uint8Array) {
    this.limit = text.length;
    this.chunk.reset(text.length);
    this.bytes = this.chunk.store.bytes;
    this.bytes.set(text);
    this.bytes[text.length] = LINE_FEED;
  }

  split(start: number, number: number, delimiter: number): Line | undefined {
    const { chunk, bytes } = this;
    chunk.reset(this.limit);
    const splitter = new FieldSplitter(chunk, delimiter);
    const end = blankLineEnd(bytes, start, delimiter) < 0 ? splitter.split(start, this.limit) : -1;
    if (end < 0) return undefined;
    const { fields, lineEnds } = splitter;
    const { cellStart, cellEnd } = chunk;
    let filled = Math.min(fields, chunk.width);
    while (filled > 0 && skipSpace(bytes, cellStart[filled - 1], cellEnd[filled - 1]) === cellEnd[filled - 1]) filled--;
    return { number, start, end, lineEnds, delimiter, fields, filled };
  }

  /** The line must be the last that was split. */
  withCells(line: Line): Header {
    const { chunk, bytes } = this;
    const cells = Array.from({ length: Math.min(line.fields, chunk.width) }, (_, field) =>
      decode(bytes, chunk.cellStart[field], chunk.cellEnd[field]).trim(),
    );
    return { ...line, cells };
  }
}

/** The separators to try, likeliest first. */
function delimitersOf({ delimiter, format }: Source, head: Head, start: number, columns: readonly Column[]): number[] {
  const firstLine = decode(head.bytes, start, Math.min(start + 16, head.limit));
  const declared = delimiter ?? /^"?sep=([^"\r\n])"?\1*[\r\n]/i.exec(firstLine)?.[1];
  if (declared !== undefined) return [encode(declared)[0]];
  // In a file of one column of decimals, a comma is part of the number.
  const isDecimals = columns.length === 1 && columns[0].type === "decimal";
  return [...new Set([format === "tsv" ? TAB : isDecimals ? SEMICOLON : COMMA, COMMA, SEMICOLON, TAB, BAR])];
}

/** The first line with the most of the contract's columns. If none has any, the first with the most fields. */
function findHeader(head: Head, start: number, delimiters: number[], columns: readonly Column[]): Header | undefined {
  let best: Header | undefined;
  let bestScore = Number.NEGATIVE_INFINITY;
  let hasNeeded = false;
  for (let at = start, number = 1; at < head.limit; at = nextLineStart(head.bytes, at, head.limit), number++) {
    if (hasNeeded || (number > LIMITS.titleLines + 1 && best)) break;
    for (const delimiter of delimiters) {
      const split = head.split(at, number, delimiter);
      if (!split) continue;
      const line = head.withCells(split);
      const matches = matchColumns(columns, line.cells);
      const found = matches.filter((fields) => fields.length > 0).length;
      if (found > 0 && found === columns.length) return line;
      // A spreadsheet pads a title with separators, which make it no wider.
      const filled = line.cells.filter((cell) => cell !== "").length;
      const score = found > 0 ? found : -1 / (filled * 2 < line.fields ? filled : line.fields);
      if (score <= bestScore) continue;
      [best, bestScore] = [line, score];
      hasNeeded = found > 0 && columns.every(({ mayBeAbsent }, index) => mayBeAbsent || matches[index].length > 0);
    }
  }
  return best;
}

/** For a file with no header: the separator that gives the most of its first lines a field for each column. */
function fittingDelimiter(head: Head, start: number, delimiters: number[], columns: readonly Column[]): number {
  const fits = delimiters.map((delimiter) => {
    let fitting = 0;
    for (let at = start, lines = 0; at < head.limit && lines < SAMPLED_RECORDS; lines++) {
      if (head.split(at, 0, delimiter)?.fields === columns.length) fitting++;
      at = nextLineStart(head.bytes, at, head.limit);
    }
    return fitting;
  });
  return delimiters[fits.indexOf(Math.max(...fits))];
}

function sampleBelow(head: Head, header: Line): Line[] {
  const sample: Line[] = [];
  // A wide file gives fewer records, as each takes longer.
  const wanted = Math.min(SAMPLED_RECORDS, Math.ceil(5000 / header.fields) + 2);
  let at = nextLineStart(head.bytes, header.end, head.limit);
  for (let tries = 0; at < head.limit && sample.length < wanted && tries < 2 * SAMPLED_RECORDS; tries++) {
    const line = head.split(at, 0, header.delimiter);
    if (line) sample.push(line);
    at = nextLineStart(head.bytes, line?.end ?? at, head.limit);
  }
  return sample;
}

/** Unnamed last columns are dropped unless records fill them. */
function shapeOf(header: Header, sample: Line[]): Pick<DelimitedLayout, "names" | "mostFields" | "trailingSeparator"> {
  const asWide = sample.filter(({ fields }) => fields === header.fields);
  const width = Math.max(1, ...[header, ...asWide].map(({ filled }) => filled));
  const padded = sample.filter((line) => line.fields > width && line.filled <= width);
  const trailingSeparator = padded.length * 2 > sample.length;
  const usual = trailingSeparator ? padded.map(({ fields }) => fields).sort((a, b) => a - b)[padded.length >> 1] : 0;
  return { names: header.cells.slice(0, width), mostFields: Math.max(header.fields, usual), trailingSeparator };
}

function withRepair(layout: DelimitedLayout, columns: readonly Column[]): DelimitedLayout {
  const added = [...LEADING_COLUMNS, RAW_COLUMN];
  const repair = added.map((name) => layout.names.indexOf(name));
  const isOwn = columns.some(({ name }) => added.includes(name));
  if (repair.includes(-1) || isOwn) return layout;
  return { ...layout, repair, names: layout.names.map(unguarded) };
}

/** `text` is the source's first lines, whole, and its records may start from `start`. */
export function layOutDelimited(
  source: Source,
  text: Uint8Array,
  start: number,
  columns: readonly Column[],
  hasHeader: boolean,
): DelimitedLayout {
  const head = new Head(text);
  const delimiters = delimitersOf(source, head, start, columns);
  const found = findHeader(head, start, delimiters, columns);
  // Rowgate's own outputs have a header, whatever their source had.
  const isNamed = found?.number === 1 && matchColumns(columns, found.cells).every((fields) => fields.length > 0);
  const header = hasHeader || isNamed ? found : undefined;
  const delimiter =
    header?.delimiter ?? (hasHeader ? delimiters[0] : fittingDelimiter(head, start, delimiters, columns));
  const common = { format: delimiter === TAB ? "tsv" : "csv", delimiter, end: source.size, blankLines: 0 } as const;
  if (!header && !hasHeader) {
    const names = columns.map(({ name }) => name);
    return { ...common, start, firstLine: 1, headerLine: 0, names, mostFields: names.length, trailingSeparator: false };
  }
  if (!header) return { ...common, start, firstLine: 1, names: [], mostFields: 0, trailingSeparator: false };

  const place = { file: source.name, line: header.number };
  if (header.end - header.start > LIMITS.recordBytes) throw new RowgateError({ message: tooLong().message, place });
  if (header.fields > LIMITS.columns + 1) throw new RowgateError({ message: tooWide().message, place });
  if (header.cells.some((name) => name.length > LIMITS.nameCharacters))
    throw new RowgateError({ message: nameTooLong().message, place });
  if (decodeStrictly(head.bytes, header.start, header.end) === undefined) {
    const message = `the header has bytes that are not ${source.encoding.toUpperCase()}`;
    throw new RowgateError({ message, hint: ENCODING_HINT, place });
  }
  const shape = shapeOf(header, sampleBelow(head, header));
  if (shape.names.length > LIMITS.columns) throw new RowgateError({ message: tooWide().message, place });
  const below = isLineEnd(head.bytes[header.end])
    ? Math.min(pastLineEnd(head.bytes, header.end), head.limit)
    : head.limit;
  const firstLine = header.number + header.lineEnds + 1;
  return withRepair({ ...common, ...shape, start: below, firstLine, headerLine: header.number }, columns);
}
