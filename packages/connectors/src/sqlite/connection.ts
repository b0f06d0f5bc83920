import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { RowgateError } from "@rowgate/core";
import Libsql from "libsql";
import { csvCell } from "../delimited-text.ts";

/** How long another writer may hold the database. */
const LONGEST_WAIT_MS = 10 * 60_000;
const ROWS_A_PIECE = 2000;

export type Connection = Libsql.Database;

export function connect(path: string, mode: "ro" | "rwc"): Connection {
  return new Libsql(`${pathToFileURL(resolve(path))}?mode=${mode}`, { timeout: LONGEST_WAIT_MS });
}

export function rowsOf(db: Connection, sql: string, values: unknown[] = []): unknown[][] {
  return db.prepare(sql).raw().all(values).filter(Array.isArray);
}

/** A query's rows as CSV. `seen` is told of each column in which a fraction or an ISO date was stored. */
export async function* textOf(db: Connection, sql: string, seen?: (field: number, value: number | string) => void) {
  let [piece, rows] = ["", 0];
  for (const row of db.prepare(sql).safeIntegers().raw().iterate()) {
    if (!Array.isArray(row)) continue;
    for (let field = 0; field < row.length; field++) {
      const value: unknown = row[field];
      if (typeof value === "number" || typeof value === "string") seen?.(field, value);
      piece += field > 0 ? `,${cellOf(value)}` : cellOf(value);
    }
    piece += "\n";
    if (++rows % ROWS_A_PIECE > 0) continue;
    yield piece;
    piece = "";
    // The binding frees its rows, and signals are heard, only between turns of the event loop.
    await new Promise(setImmediate);
  }
  yield piece;
}

function cellOf(value: unknown): string {
  if (typeof value === "string") return csvCell(value);
  if (value === null) return "";
  if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString("hex")}`;
  return value instanceof ArrayBuffer ? cellOf(new Uint8Array(value)) : String(value);
}

/** Words what SQLite refused. Its messages name tables and columns, and no value. */
export function refusal(what: string, error: unknown): unknown {
  if (error instanceof RowgateError || !(error instanceof Error) || error.name === "AbortError") return error;
  const cause = /ConnectionFailed|Unable to open/i.test(error.message) ? "the file cannot be opened" : error.message;
  return new RowgateError({ message: `${what}: ${cause}` }, { cause: error });
}
