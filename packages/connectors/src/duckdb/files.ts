// How DuckDB is told to read and write files, with nothing left for it to guess.

import { resolve } from "node:path";
import type { Staged, StagedColumn } from "@rowgate/core";
import { DUCKDB } from "@rowgate/core/sql";

const { identifier, text: literal } = DUCKDB;

/** The most digits of a DECIMAL, and of one that is held in 64 bits. */
export const MOST_DIGITS = DUCKDB.precision;
const FEW_DIGITS = 18;
const [MICROSECONDS, NANOSECONDS] = [6, 9];

/** DuckDB reads a file's name as a pattern, and one that starts like a URL or with `~` as another place. */
export function patternOf(path: string): string {
  return literal(resolve(path).replace(/[[*?]/g, "[$&]"));
}

/** Without the option, a folder named `k=v` would add a column. */
export function parquetAt(path: string): string {
  return `read_parquet(${patternOf(path)}, hive_partitioning = false)`;
}

/** What DuckDB holds of a value, besides a long text. */
export const CELL_BYTES = 16;
const ROW_GROUP = { bytes: 32 * 2 ** 20, leastRows: 2048, mostRows: 122_880 };

/** A group of rows is held in memory until it is whole, so long rows make short groups. */
export function asParquet(rowBytes: number): string {
  const rows = Math.max(ROW_GROUP.leastRows, Math.min(ROW_GROUP.mostRows, Math.floor(ROW_GROUP.bytes / rowBytes)));
  // By default a quarter of the time goes to dictionaries that grow too large, and are then dropped.
  return `format parquet, row_group_size ${rows}, dictionary_size_limit ${Math.min(rows, 8192)}`;
}

export const AS_TEXT = "format csv, header false, compression none";

/** Writes over the file, so that descriptors of it stay good. */
export function copyTo(path: string, query: string, options: string): string {
  return `copy (${query}) to ${literal(resolve(path))} (${options}, use_tmp_file false)`;
}

/** What DuckDB calls a column that is declared to hold only nulls. */
export const NO_TYPE = '"NULL"';

/** The narrowest type that holds a column's values exactly, if one does. */
export function exactType({ type, digits, places, largest, stored }: StagedColumn): string | undefined {
  if (stored !== undefined && stored !== NO_TYPE) return stored;
  if (type === "integer" && largest < 2 ** 63) return "BIGINT";
  if (type === "integer" || type === "decimal") {
    const needed = (largest < 1 ? 0 : digits) + places;
    return needed > MOST_DIGITS ? undefined : `DECIMAL(${needed > FEW_DIGITS ? MOST_DIGITS : FEW_DIGITS},${places})`;
  }
  if (type !== "timestamp") return { string: "VARCHAR", boolean: "BOOLEAN", date: "DATE", json: "JSON" }[type];
  if (places <= MICROSECONDS) return "TIMESTAMPTZ";
  return places <= NANOSECONDS && largest < 2 ** 63 / 1e9 ? "TIMESTAMPTZ_NS" : undefined;
}

export function isNested(stored: string): boolean {
  return /^(STRUCT|MAP|UNION|VARIANT)\b|\]$/.test(stored);
}

/** A query of staged rows, with each column in one of `types`. `first` names each record's index, if it is wanted. */
export function selectStaged(
  { path, longestRow, columns }: Staged,
  types: string[],
  { first, readAs = types }: { first?: string; readAs?: string[] } = {},
): string {
  const read = readAs.map((type, i) => `c${i}: ${literal(isNested(type) ? "JSON" : type)}`);
  const values = columns.map(({ name }, i) => `cast(c${i} as ${types[i]}) as ${identifier(name)}`);
  const line = Math.max(2 ** 21, longestRow + 2);
  const options = [
    `columns = {record: 'BIGINT', ${read.join(", ")}}, auto_detect = false, header = false, hive_partitioning = false`,
    `delim = ',', quote = '"', escape = '"', new_line = '\\n', compression = 'none'`,
    `max_line_size = ${line}, buffer_size = ${4 * line}`,
  ];
  const all = first === undefined ? values : [`record as ${identifier(first)}`, ...values];
  return `select ${all.join(", ")} from read_csv(${patternOf(path)}, ${options.join(", ")})`;
}
