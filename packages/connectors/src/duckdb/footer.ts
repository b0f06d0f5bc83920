// What a Parquet file says of itself, and what it is refused for before its rows are checked.

import { code, grouped, LIMITS, RowgateError, type Table } from "@rowgate/core";
import type { Leaf } from "../sql/leaves.ts";
import { MOST_DIGITS, parquetAt, patternOf } from "./files.ts";
import type { Session } from "./session.ts";

export type OnDisk = Pick<Table, "path" | "bytes"> & { name: string };

/** The names of a file's columns, which DuckDB changes where two are alike. Refuses what it would read inexactly. */
export async function namesIn(session: Session, { name: file, path }: OnDisk): Promise<string[]> {
  const [, ...elements] = await session.rows(
    `select name, num_children, precision from parquet_schema(${patternOf(path)})`,
  );
  const names: string[] = [];
  let nested = 0;
  for (const [name, children, precision] of elements) {
    if (nested === 0) names.push(name ?? "");
    nested = Math.max(0, nested - 1) + Number(children);
    if (Number(precision) <= MOST_DIGITS) continue;
    const message = `${code(name ?? "")} is a decimal of ${precision} digits, and ${MOST_DIGITS} are the most that can be read exactly`;
    throw new RowgateError({ message, hint: "Store it as text, or as a narrower decimal.", place: { file } });
  }
  return names;
}

/** Refuses a small file that holds hours of work, as a run of one value packs to a few bytes however long it is. */
export async function rowsIn(session: Session, { name, path, bytes }: OnDisk, leaves: Leaf[]): Promise<number> {
  const refuse = (message: string, hint?: string) => new RowgateError({ message, hint, place: { file: name } });
  const allowed = (least: number) => Math.max(least, LIMITS.parquetRatio * bytes);
  const ratio = grouped(LIMITS.parquetRatio);
  const hint = "If that is expected, write it with smaller row groups.";

  const { rows, cells, unpacked, ifAllLongest } = await claimsOf(session, path);
  if (rows > LIMITS.rows) throw refuse(`there are more records than the limit of ${grouped(LIMITS.rows)}`);
  if (cells > allowed(LIMITS.cells))
    throw refuse(`it has ${grouped(cells)} values, past the limit of ${ratio} for each of its bytes`, hint);

  const most = allowed(LIMITS.unpackedBytes);
  if (unpacked > most || (ifAllLongest > most && (await textBytesOf(session, path, leaves)) > most))
    throw refuse(`it unpacks to more than the limit of ${ratio} times its size`, hint);
  return rows;
}

/** A footer counts a text that repeats only once, and no text is longer than the chunk of the column that holds it. */
async function claimsOf(session: Session, path: string) {
  const [claims] = await session.rows(`
    select sum(rows) filter (column_id = 0), sum(greatest(rows, cells)), sum(bytes), sum(cells * bytes) filter (repeats)
    from (
      select column_id, abs(row_group_num_rows::double) as rows, abs(num_values::double) as cells,
        abs(total_uncompressed_size::double) as bytes,
        type like '%BYTE_ARRAY' and regexp_matches(encodings, 'DICTIONARY|DELTA_BYTE_ARRAY') as repeats
      from parquet_metadata(${patternOf(path)}))`);
  const [rows, cells, unpacked, ifAllLongest] = claims.map(Number);
  return { rows, cells, unpacked, ifAllLongest };
}

/** The length of a text is known without a look at its bytes. One inside a list or a struct is not counted. */
async function textBytesOf(session: Session, path: string, leaves: Leaf[]): Promise<number> {
  const sizes = leaves.flatMap(({ sql, stored }) => {
    if (stored === "BLOB") return `sum(octet_length(${sql}))`;
    return stored === "VARCHAR" || stored === "JSON" ? `sum(strlen(${sql}))` : [];
  });
  if (sizes.length === 0) return 0;
  const [found] = await session.rows(`select ${sizes.map((sql, i) => `${sql} as c${i}`)} from ${parquetAt(path)}`);
  return found.reduce((sum, size) => sum + Number(size), 0);
}
