import { isUtf8 } from "node:buffer";
import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { RowgateError } from "@rowgate/core";
import Libsql from "libsql";
import { csvCell } from "../delimited-text.ts";
import { needsWording } from "../files/failure.ts";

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

/**
 * A query's rows as CSV, in which a blob stands for text that may not decode. `seen` is told of each
 * fraction and each text.
 */
export async function* textOf(db: Connection, sql: string, seen?: (field: number, value: number | string) => void) {
  let [piece, rows] = ["", 0];
  for (const row of db.prepare(sql).safeIntegers().raw().iterate()) {
    if (!Array.isArray(row)) continue;
    for (let field = 0; field < row.length; field++) {
      const value: unknown = row[field];
      if (field > 0) piece += ",";
      if (typeof value === "number" || typeof value === "string") seen?.(field, value);
      if (!(value instanceof Uint8Array || value instanceof ArrayBuffer)) {
        piece += typeof value === "string" ? csvCell(value) : (value ?? "");
        continue;
      }
      const bytes = Buffer.from(new Uint8Array(value));
      if (isUtf8(bytes)) piece += csvCell(bytes.toString());
      else {
        yield* [piece, Buffer.from(csvCell(bytes.toString("latin1")), "latin1")];
        piece = "";
      }
    }
    piece += "\n";
    if (++rows % ROWS_A_PIECE > 0) continue;
    yield piece;
    piece = "";
    // The binding frees its rows, and signals are heard, only between turns of the event loop.
    await setImmediate();
  }
  yield piece;
}

/** A column for `textOf`. The binding ends the process on text that is not UTF-8, so only ASCII is left to it. */
export function plainly(column: string, holdsUtf8: boolean): string {
  const bytes = `cast(${column} as blob)`;
  const text = holdsUtf8
    ? `iif(${column} glob '*[^ -~]*' or length(${column}) < length(${bytes}), ${bytes}, ${column})`
    : column;
  return `case typeof(${column}) when 'text' then ${text} when 'blob' then '\\x' || lower(hex(${column})) else ${column} end`;
}

/** Words what SQLite refused. Its messages name tables and columns, and no value. */
export function refusal(what: string, error: unknown): unknown {
  if (!needsWording(error)) return error;
  const cause = /ConnectionFailed|Unable to open/i.test(error.message) ? "the file cannot be opened" : error.message;
  return new RowgateError({ message: `${what}: ${cause}` }, { cause: error });
}
