import type { ColumnType } from "../values/types.ts";
import type { Part } from "./parts.ts";

export const FORMATS = ["csv", "tsv", "jsonl", "json"] as const;
export type Format = (typeof FORMATS)[number];

/** Those of text, and the one that a database reads and writes. */
export const FILE_FORMATS = [...FORMATS, "parquet"] as const;
export type FileFormat = (typeof FILE_FORMATS)[number];

/** Those, and the ones that are only read. */
export const SOURCE_FORMATS = [...FILE_FORMATS, "xlsx", "sqlite", "postgres", "spark"] as const;
export type SourceFormat = (typeof SOURCE_FORMATS)[number];

export function isJson(format: SourceFormat): format is "json" | "jsonl" {
  return format === "json" || format === "jsonl";
}

/** A file whose columns have types. */
export interface Table {
  format: "parquet";
  path: string;
  bytes: number;
  /** `stored` is the database's name for a column's type, and `type` the nearest that a contract has. */
  columns: { name: string; type: ColumnType; stored: string }[];
}

/** A batch as UTF-8 text in a file of the disk. */
export interface Source {
  name: string;
  file: number;
  size: number;
  /** What it was before it became this text. */
  encoding: string;
  compression?: "gzip";
  /** These two override what its name and contents say. */
  format?: Format;
  delimiter?: string;
  /** For a quarantine file, how its batch was spelled, if the report of that is at hand. */
  spellings?: readonly { column: string; format: string }[];
  /** What it was, if not text. The text is then its rows as CSV, with no header. */
  table?: Table;
  /** What it was, if a workbook, a database or many files. */
  origin?: { format: SourceFormat; sheet?: string; files?: number; skippedFiles?: number };
  /** Where its records are, if whatever made the text knows. */
  layout?: Layout;
  /** For each field, whether its numbers or dates were not text, and so are in the standard spelling. */
  typed?: boolean[];
  /** Those of a server's table, with the nearest types that a contract has. */
  columns?: { name: string; type?: ColumnType }[];
  parts?: Part[];
}

interface Records {
  /** The bytes that hold records, and the line on which they begin. */
  start: number;
  end: number;
  firstLine: number;
  /** A record's fields, as the source names them. */
  names: string[];
}

export interface DelimitedLayout extends Records {
  format: "csv" | "tsv";
  delimiter: number;
  /** 0 in a file that has no header. Absent in one with no text, and in text that Rowgate wrote from a table. */
  headerLine?: number;
  /** Those between the header and `start`, and after `end`. */
  blankLines: number;
  /** A record may have this many fields, if those past the named ones are empty. */
  mostFields: number;
  /** Whether most lines end with a separator. */
  trailingSeparator: boolean;
  /** Whether a row of empty cells is a record, as a table's row of nulls is. */
  keepsEmptyRows?: boolean;
  /** In a quarantine file that is given back, the positions of the fields that Rowgate added. `_raw` is the last. */
  repair?: number[];
}

export interface JsonLayout extends Records {
  format: "jsonl" | "json";
  /** The keys that lead to each field. */
  paths: string[][];
  /** The loose names of the objects that a contract's dotted names reach into. */
  branches: string[];
  /** How far records are indented, if they may span lines or share one. Otherwise each line is a record. */
  indent?: number;
}

/** Where a source's records are, and what fields they have. */
export type Layout = DelimitedLayout | JsonLayout;

/** The fields that Rowgate added, if the source is a quarantine file that is given back. */
export function repairOf(layout: Layout): number[] | undefined {
  return "repair" in layout ? layout.repair : undefined;
}
