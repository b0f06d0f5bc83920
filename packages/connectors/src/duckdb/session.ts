// The one place that opens DuckDB. Importing this module loads it, which takes about as long as a small check.

import { availableParallelism } from "node:os";
import { type DuckDBConnection, type DuckDBDataChunk, DuckDBInstance, StatementType } from "@duckdb/node-api";
import { RowgateError } from "@rowgate/core";
import type { WorkFolder } from "../files/work-folder.ts";

export interface Surroundings {
  work: WorkFolder;
  threads?: number;
  signal?: AbortSignal;
  /** Of the widest table. DuckDB holds a block for each. */
  columns?: number;
  /** All that it may hold. Given this, it fails past it, and never works on the disk. */
  mebibytes?: number;
}

const MOST_THREADS = 8;
/** Past its share it works on the disk, so memory does not grow with the rows. */
const MIB_A_THREAD = 256;
const MIB_A_COLUMN = 1;
const LEAST_MIB = 512;

/** What DuckDB refused or could not do. */
export class DuckDBFailure extends RowgateError {
  /** As in "Binder" or "Conversion". */
  readonly kind: string;
  /** It may quote a value. */
  readonly reason: string;

  constructor(cause: Error) {
    const [, kind = "", text = cause.message] = /([A-Z][\w ]*?) Error: (.*)/s.exec(cause.message) ?? [];
    const reason = text.replace(/\n+LINE \d+:.*/s, "").replace(/\s*\n\s*/g, " ");
    super({ message: `DuckDB failed: ${reason}` }, { cause });
    [this.kind, this.reason] = [kind, reason];
  }
}

/** A database of its own, which is gone once it is closed, at the end of the run if not before. */
export class Session {
  private readonly watch: NodeJS.Timeout;

  private constructor(
    private readonly instance: DuckDBInstance,
    private readonly connection: DuckDBConnection,
    private readonly signal?: AbortSignal,
  ) {
    // An interrupt that comes between two statements is lost, so it is repeated.
    this.watch = setInterval(() => signal?.aborted && connection.interrupt(), 50);
  }

  static async open(surroundings: Surroundings): Promise<Session> {
    const { work, threads = Math.min(MOST_THREADS, availableParallelism()), signal, columns = 0 } = surroundings;
    const share = Math.max(LEAST_MIB, threads * MIB_A_THREAD) + threads * columns * MIB_A_COLUMN;
    const instance = await DuckDBInstance.create(":memory:", {
      autoinstall_known_extensions: "false",
      autoload_known_extensions: "false",
      threads: String(threads),
      memory_limit: `${surroundings.mebibytes ?? share}MiB`,
      temp_directory: surroundings.mebibytes === undefined ? work.unused() : "",
    });
    const session = new Session(instance, await instance.connect(), signal);
    work.hold(session);
    await session.run("set TimeZone = 'UTC'; set Calendar = 'gregorian'; set enable_external_file_cache = false");
    return session;
  }

  static async with<Result>(surroundings: Surroundings, use: (session: Session) => Promise<Result>): Promise<Result> {
    const session = await Session.open(surroundings);
    return use(session).finally(() => session.close());
  }

  close(): void {
    clearInterval(this.watch);
    this.connection.closeSync();
    this.instance.closeSync();
  }

  async run(sql: string): Promise<void> {
    await this.attempt(() => this.connection.run(sql));
  }

  /** Every value as text, since JavaScript's own numbers and dates lose digits. */
  async rows(sql: string): Promise<(string | null)[][]> {
    const rows: (string | null)[][] = [];
    for await (const some of this.stream(sql)) rows.push(...some);
    return rows;
  }

  /** The same, a few thousand rows at a time. */
  async *stream(sql: string): AsyncGenerator<(string | null)[][]> {
    const result = await this.attempt(() => this.connection.stream(`select columns(*)::varchar from (${sql})`));
    for (;;) {
      const chunk: DuckDBDataChunk | null = await this.attempt(() => result.fetchChunk());
      if (!chunk?.rowCount) return;
      yield chunk.getRows().map((row) => row.map((value) => (value === null ? null : String(value))));
    }
  }

  async describe(sql: string): Promise<{ name: string; type: string }[]> {
    const rows = await this.rows(`select column_name, column_type from (describe ${sql})`);
    return rows.map(([name, type]) => ({ name: name ?? "", type: type ?? "" }));
  }

  /** Of text that may be anything. It has none unless it is one statement, of a kind that only reads. */
  async columnsOfQuery(sql: string): Promise<string[] | undefined> {
    return this.attempt(async () => {
      // The library throws this for text that holds only comments.
      const statements = await this.connection.extractStatements(sql).catch((error: Error) => {
        if (error.message !== "Error in native callback") throw error;
      });
      if (statements?.count !== 1) return undefined;
      const prepared = await statements.prepare(0);
      if (prepared.statementType !== StatementType.SELECT) return undefined;
      return Array.from({ length: prepared.columnCount }, (_, index) => prepared.columnName(index));
    });
  }

  private async attempt<Result>(act: () => Promise<Result>): Promise<Result> {
    try {
      this.signal?.throwIfAborted();
      return await act();
    } catch (error) {
      this.signal?.throwIfAborted();
      throw error instanceof Error ? new DuckDBFailure(error) : error;
    }
  }
}
