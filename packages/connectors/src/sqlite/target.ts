import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { code, listed, logicalTime, RowgateError } from "@rowgate/core";
import { decimal, isNumber, printValue } from "@rowgate/core/values";
import { recordsOf } from "../delimited-text.ts";
import { identifier } from "../identifier.ts";
import type { Cell, CsvFile, Definition, Pair, Target, TargetColumn } from "../publish/target.ts";
import { definitionsOf, namesOf } from "../publish/write.ts";
import { type Connection, connect, refusal, rowsOf, textOf } from "./connection.ts";

const STAGED = "temp.rowgate_staged";
const VALUES_A_STATEMENT = 1000;
/** In the usual 2 MB, the pages of an index are written out and read in again for nearly every row. */
const CACHE_KIBIBYTES = 32 * 1024;
const ROWID_NAMES = ["_rowid_", "rowid", "oid"];
const TURN_MS = 50;

const CASCADES = `
  select distinct t.name from sqlite_schema as t, pragma_foreign_key_list(t.name) as k
  where t.type = 'table' and k."table" = ? collate nocase and k.on_delete not in ('NO ACTION', 'RESTRICT')`;

type Value = Cell | number | bigint;

export class SqliteTarget implements Target {
  /** A column declared `JSON` would turn text that looks like a number into one. */
  readonly types = {
    string: "TEXT",
    integer: "INTEGER",
    decimal: "DECIMAL",
    boolean: "BOOLEAN",
    date: "DATE",
    timestamp: "TIMESTAMP",
    json: "TEXT",
  };
  readonly refusal = refusal;
  readonly shown: string;
  private opened: Connection | undefined;
  /** The condition that finds appended rows. */
  private appended = "true";

  constructor(
    private readonly path: string,
    public table: string,
    private readonly signal?: AbortSignal,
  ) {
    this.shown = `${path}#${table}`;
  }

  private get db(): Connection {
    this.opened ??= connect(this.path, "rwc");
    return this.opened;
  }

  nameOf(table: string): string {
    return `main.${identifier(table)}`;
  }

  async begin(): Promise<void> {
    if (!existsSync(this.path)) mkdirSync(dirname(this.path), { recursive: true });
    await this.waitingItsTurn("pragma foreign_keys = on; begin immediate");
    // Rows that others refer to may be away between their deletion and their return.
    this.db.exec("pragma defer_foreign_keys = on");
    this.db.exec(`pragma cache_size = -${CACHE_KIBIBYTES}`);
    const [[name, kind] = []] = rowsOf(
      this.db,
      "select name, type from sqlite_schema where name = ? collate nocase and type <> 'trigger'",
      [this.table],
    );
    if (kind !== undefined && kind !== "table")
      throw new RowgateError({ message: `${this.shown} is a view or an index, and no table` });
    this.table = String(name ?? this.table);
  }

  async rows(sql: string, values: Cell[] = []): Promise<unknown[][]> {
    return rowsOf(this.db, sql, values);
  }

  /** A table's own `on conflict` clause would drop or replace rows without a word. */
  async run(sql: string, values: Cell[] = []): Promise<number> {
    return this.db.prepare(sql.replace(/^(insert|update) /, "$1 or abort ")).run(values).changes;
  }

  async columnsOf(table: string): Promise<TargetColumn[]> {
    return rowsOf(this.db, "select name, type from pragma_table_info(?, 'main')", [table]).map(([name, type]) => {
      const stored = String(type);
      return { name: String(name), stored, type: /int|real|floa|doub|num|dec/i.test(stored) ? "decimal" : undefined };
    });
  }

  async create(table: string, columns: Definition[]): Promise<void> {
    this.db.exec(`create table if not exists ${this.nameOf(table)} (${definitionsOf(columns)})`);
  }

  async cascades() {
    return rowsOf(this.db, CASCADES, [this.table]).map(([name]) => ({
      name: String(name),
      isOwn: name === this.table,
    }));
  }

  /** Any column but one of text makes a number of whatever looks like one, and a number is 64 bits. */
  keeps({ type, column }: Pair): boolean {
    return holdsText(column) || !(isNumber(type) || type === "string");
  }

  same(left: string, right: string): string {
    return `${left} is ${right}`;
  }

  async stage(pairs: Pair[], clean: CsvFile, key: Pair[]): Promise<string> {
    this.db.exec(`create table ${STAGED} as select ${namesOf(pairs)} from ${this.nameOf(this.table)} limit 0`);
    await this.load(STAGED, namesOf(pairs), pairs.length, valuesOf(pairs, clean));
    this.db.exec(`create index ${STAGED}_key on rowgate_staged (${namesOf(key)})`);
    return STAGED;
  }

  /** New rows follow the last `rowid`, unless the batch brings their primary key. */
  async append(pairs: Pair[], clean: CsvFile): Promise<void> {
    const table = this.nameOf(this.table);
    const primary = rowsOf(this.db, "select name from pragma_table_info(?, 'main') where pk > 0", [this.table]).map(
      String,
    );
    const key = pairs.filter(({ column }) => primary.includes(column.name));
    const hasRows = rowsOf(this.db, `select 1 from ${table} limit 1`).length > 0;
    if (hasRows && key.length > 0 && key.length === primary.length) {
      await this.run(`insert into ${table} (${namesOf(pairs)}) select * from ${await this.stage(pairs, clean, key)}`);
      this.appended = `(${namesOf(key)}) in (select ${namesOf(key)} from ${STAGED})`;
      return;
    }
    if (hasRows) {
      const rowid = this.rowid();
      this.appended = `${rowid} > ${rowsOf(this.db, `select cast(max(${rowid}) as text) from ${table}`)[0]}`;
    }
    await this.load(table, namesOf(pairs), pairs.length, valuesOf(pairs, clean));
  }

  insert(table: string, columns: string[], rows: Iterable<Cell[][]>): Promise<void> {
    return this.load(this.nameOf(table), columns.join(", "), columns.length, rows);
  }

  readBack(pairs: Pair[], matching = this.appended) {
    return textOf(this.db, `select ${namesOf(pairs)} from ${this.nameOf(this.table)} as t where ${matching}`);
  }

  commit(): Promise<void> {
    return this.waitingItsTurn("commit");
  }

  async close(): Promise<void> {
    // The binding keeps a connection open for as long as a statement of it has not been collected.
    if (this.opened?.inTransaction) this.opened.exec("rollback");
    this.opened?.close();
  }

  /** A column of the same name hides it. */
  private rowid(): string {
    const columns = rowsOf(this.db, "select lower(name) from pragma_table_xinfo(?, 'main')", [this.table]).map(String);
    const name = ROWID_NAMES.find((name) => !columns.includes(name));
    if (name) return name;
    throw new RowgateError({
      message: `${this.shown} hides its rows' numbers behind ${listed(ROWID_NAMES.map(code))}`,
    });
  }

  /** SQLite's own wait would block this thread, and so any other run in the process that holds the lock. */
  private async waitingItsTurn(sql: string): Promise<void> {
    this.db.exec("pragma busy_timeout = 0");
    for (;;) {
      try {
        this.db.exec(sql);
        return;
      } catch (error) {
        if (!(error instanceof Error && "code" in error && String(error.code).startsWith("SQLITE_BUSY"))) throw error;
        await setTimeout(TURN_MS, undefined, { signal: this.signal });
      }
    }
  }

  /** A call of the binding costs more than a row does, so a statement takes many. */
  private async load(table: string, names: string, width: number, rows: Iterable<Value[][]>): Promise<void> {
    const row = `(${Array(width).fill("?").join(",")})`;
    const prepare = (count: number) =>
      this.db.prepare(`insert or abort into ${table} (${names}) values ${Array(count).fill(row).join(",")}`);
    const count = Math.ceil(VALUES_A_STATEMENT / width);
    const full = prepare(count);
    const values: Value[] = [];
    for (const some of rows) {
      for (const cells of some) {
        if (values.push(...cells) < count * width) continue;
        full.run(values);
        values.length = 0;
      }
      await setImmediate(undefined, { signal: this.signal });
    }
    if (values.length > 0) prepare(values.length / width).run(values);
  }
}

function holdsText({ stored }: TargetColumn): boolean {
  return /char|clob|text/i.test(stored) && !/int/i.test(stored);
}

/** SQLite compares times as text, so each has one spelling. */
function inUtc(text: string): string {
  if (/^.{10}[T ]\d\d:\d\d:\d\dZ?$/.test(text)) return `${text.slice(0, 10)}T${text.slice(11, 19)}Z`;
  return printValue(decimal.reduce(logicalTime(text)), "timestamp");
}

/** A column with no declared type converts nothing, so it would keep the text `1`, which is not equal to 1. */
function converterOf({ type, column }: Pair): (text: string) => Value {
  if (type === "timestamp") return inUtc;
  if (holdsText(column)) return String;
  if (type === "boolean") return (text) => (text === "true" ? 1n : 0n);
  if (!isNumber(type)) return String;
  return (text) => {
    const point = text.indexOf(".");
    // JavaScript finds the nearest double, which SQLite's own reading of text may miss. Integers need all 64 bits.
    if (point >= 0 && !/\.0*$/.test(text)) return Number(text);
    const whole = BigInt(point < 0 ? text : text.slice(0, point));
    return BigInt.asIntN(64, whole) === whole ? whole : Number(text);
  };
}

function* valuesOf(pairs: Pair[], { disk, file, layout }: CsvFile): Generator<Value[][]> {
  const converters = pairs.map(converterOf);
  for (const records of recordsOf(disk, file, layout)) {
    yield records.map(({ cells }) =>
      converters.map((convert, field) => (cells[field] === "" ? null : convert(cells[field]))),
    );
  }
}
