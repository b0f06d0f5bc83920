import { type SQL, sql } from "drizzle-orm";
import { BetterSQLiteSession } from "drizzle-orm/better-sqlite3/session";
import { BaseSQLiteDatabase, SQLiteSyncDialect } from "drizzle-orm/sqlite-core";
import Libsql from "libsql";
import { migrate } from "./migrate.ts";

/** Synchronous, so that nothing else in the process can run inside a transaction. */
export type Database = BaseSQLiteDatabase<"sync", Libsql.RunResult>;

export interface Connection {
  db: Database;
  close(): void;
}

const LONGEST_WAIT_MS = 30_000;

/**
 * Opens a file, or a libSQL server's URL, and brings its tables up to date.
 *
 * The binding has the interface of better-sqlite3, and loads in a third of the time of `@libsql/client`.
 */
export function connect(location: { file: string } | { url: string; token?: string }): Connection {
  const options = { timeout: LONGEST_WAIT_MS, authToken: "url" in location ? location.token : undefined };
  const client = new Libsql("url" in location ? location.url : location.file, options);
  try {
    if ("file" in location) shareWithOtherProcesses(client);
    migrate(client);
  } catch (error) {
    client.close();
    throw error;
  }
  const dialect = new SQLiteSyncDialect();
  const db: Database = new BaseSQLiteDatabase(
    "sync",
    dialect,
    new BetterSQLiteSession(client, dialect, undefined),
    undefined,
  );
  return { db, close: () => client.close() };
}

/** Takes the write lock first: SQLite cannot wait for it on behalf of a transaction that has already read. */
export function writing<Result>(db: Database, work: (db: Database) => Result): Result {
  return db.transaction(work, { behavior: "immediate" });
}

/** The JSON in the column `item` of each row. One text crosses from the database several times faster than many rows. */
export function allOf<Item>(db: Database, rows: SQL): Item[] {
  const [[items]] = db.values<[string | null]>(sql`select group_concat(item) from (${rows})`);
  return JSON.parse(`[${items ?? ""}]`);
}

/** With a write-ahead log, readers never wait, and one sync to disk lets a commit survive a power cut. */
function shareWithOtherProcesses(client: Libsql.Database): void {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (;;) {
    try {
      client.exec("pragma synchronous = full; pragma foreign_keys = on; pragma journal_mode = wal");
      return;
    } catch (error) {
      // When processes meet on a new file, the change of mode fails at once rather than wait its turn.
      const busy = error instanceof Libsql.SqliteError && error.code.startsWith("SQLITE_BUSY");
      if (!busy || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}
