import { RowgateError } from "@rowgate/core";
import { quoted, recordsOf } from "../delimited-text.ts";
import { piecesOf } from "../files/pieces.ts";
import { identifier } from "../identifier.ts";
import type { Cell, CsvFile, Definition, Pair, Target } from "../publish/target.ts";
import { definitionsOf, namesOf } from "../publish/write.ts";
import { parseAddress, refuseLong, type TableAddress } from "./address.ts";
import { columnsOf, plainly } from "./columns.ts";
import { Connection, qualified, refusal } from "./connection.ts";

const STAGED = "pg_temp.rowgate_staged";

const SCHEMA_OF =
  "select nspname, relkind from pg_class join pg_namespace n on n.oid = relnamespace where pg_class.oid = to_regclass($1)";
const CASCADES = `
  with own(id) as (select to_regclass($1) union select relid from pg_partition_tree(to_regclass($1)))
  select distinct conrelid::regclass::text, conrelid in (select id from own) from pg_constraint
  where confrelid in (select id from own) and confdeltype in ('c', 'n', 'd')`;

export class PostgresTarget implements Target {
  readonly types = {
    string: "text",
    integer: "bigint",
    decimal: "numeric",
    boolean: "boolean",
    date: "date",
    timestamp: "timestamptz",
    json: "jsonb",
  };
  readonly refusal = refusal;
  readonly shown: string;
  readonly table: string;
  private readonly address: TableAddress;
  private opened: Connection | undefined;

  constructor(
    address: string,
    private readonly signal?: AbortSignal,
  ) {
    this.address = parseAddress(address);
    this.shown = this.address.shown;
    this.table = this.address.table;
    refuseLong(`${this.table}_quarantine`);
  }

  private get connection(): Connection {
    this.opened ??= new Connection(this.address.url, this.signal);
    return this.opened;
  }

  nameOf(table: string): string {
    return qualified({ schema: this.address.schema, table });
  }

  async begin(): Promise<void> {
    await this.connection.open();
    // A run that has waited its turn must see what the one before it committed.
    await this.connection.begin("isolation level read committed");
    const [[schema, kind] = []] = await this.rows(SCHEMA_OF, [this.nameOf(this.table)]);
    if (kind !== undefined && kind !== "r" && kind !== "p") {
      throw new RowgateError({ message: `${this.shown} is a view or something else, and no table` });
    }
    this.address.schema ??= String(schema ?? (await this.rows("select current_schema()"))[0][0]);
    await this.lock(this.table);
  }

  async rows(sql: string, values?: Cell[]): Promise<unknown[][]> {
    return (await this.connection.query(sql, values)).rows;
  }

  async run(sql: string, values?: Cell[]): Promise<number> {
    return (await this.connection.query(sql, values)).rowCount ?? 0;
  }

  columnsOf(table: string) {
    return columnsOf(this.connection, this.nameOf(table));
  }

  /** Even `if not exists` needs the right to create, so it is asked only for a table that is not there. */
  async create(table: string, columns: Definition[]): Promise<void> {
    if ((await this.columnsOf(table)).length > 0) return;
    for (const [name] of columns) refuseLong(name);
    await this.lock(table);
    await this.run(`create table if not exists ${this.nameOf(table)} (${definitionsOf(columns)})`);
  }

  async cascades() {
    const rows = await this.rows(CASCADES, [this.nameOf(this.table)]);
    return rows.map(([name, isOwn]) => ({ name: String(name), isOwn: isOwn === true }));
  }

  keeps({ type, column }: Pair): boolean {
    if (type === "json" || column.stored === "text" || column.type === undefined || column.type === "json") return true;
    if (type === "integer") return column.type === "integer" || column.stored === "numeric";
    return type !== "timestamp" && column.stored === this.types[type];
  }

  /** `is not distinct from` cannot be hashed, and arrays can. */
  same(left: string, right: string): string {
    return `array[${left}] = array[${right}]`;
  }

  async stage(pairs: Pair[], clean: CsvFile): Promise<string> {
    const typeOf = (pair: Pair) => (needsCast(pair) ? this.types[pair.type] : pair.column.stored);
    const definitions = definitionsOf(pairs.map((pair) => [pair.column.name, typeOf(pair)]));
    await this.run(`create table ${STAGED} (${definitions}) on commit drop`);
    await this.copy(STAGED, pairs, clean);
    for (const { column } of pairs.filter(needsCast)) {
      await this.run(`alter table ${STAGED} alter ${identifier(column.name)} type ${column.stored}`);
    }
    await this.run(`analyze ${STAGED}`);
    return STAGED;
  }

  async append(pairs: Pair[], clean: CsvFile): Promise<void> {
    const table = this.nameOf(this.table);
    // `COPY` refuses a table whose policies bind the role.
    const [[hasPolicies]] = await this.rows("select row_security_active($1::text)", [table]);
    if (!hasPolicies && !pairs.some(needsCast)) return this.copy(table, pairs, clean);
    await this.run(`insert into ${table} (${namesOf(pairs)}) select * from ${await this.stage(pairs, clean)}`);
  }

  async insert(table: string, columns: string[], rows: Iterable<Cell[][]>): Promise<void> {
    await this.connection.copyIn(
      `copy ${this.nameOf(table)} (${columns.join(", ")}) from stdin (format csv)`,
      textOf(rows),
    );
  }

  /** A row's `xmin` is the transaction that wrote it. */
  async *readBack(pairs: Pair[]): AsyncIterable<Uint8Array> {
    // A deferred trigger would otherwise run at the commit, after the audit.
    await this.run("set constraints all immediate");
    const values = pairs.map(({ column }) => plainly(identifier(column.name), column.stored));
    const written = "xmin = (select (txid_current() % 4294967296)::text::xid)";
    yield* this.connection.copyOut(`select ${values.join(", ")} from ${this.nameOf(this.table)} where ${written}`);
  }

  async commit(unconfirmed: string): Promise<void> {
    await this.run("commit").catch((error) => Promise.reject(refusal(unconfirmed, error, true)));
  }

  async close(): Promise<void> {
    await this.opened?.close();
  }

  /** It needs no right on the table, nor the table itself, and holds up no reader. */
  private async lock(table: string): Promise<void> {
    await this.run("select pg_advisory_xact_lock(hashtext('rowgate'), hashtext($1))", [this.nameOf(table)]);
  }

  private async copy(table: string, pairs: Pair[], clean: CsvFile): Promise<void> {
    const { disk, file, layout } = clean;
    const names = namesOf(pairs);
    const sql = `copy ${table} (${names}) from stdin (format csv, force_null (${names}))`;
    // A line that is only `\.` ends the data, unless it is quoted.
    const text = pairs.length > 1 ? piecesOf(disk, file, layout.start, layout.end) : textOf(cellsOf(clean));
    await this.connection.copyIn(sql, text);
  }
}

function* cellsOf({ disk, file, layout }: CsvFile): Generator<Cell[][]> {
  for (const records of recordsOf(disk, file, layout)) yield records.map(({ cells }) => [cells].flat());
}

function* textOf(rows: Iterable<Cell[][]>): Generator<string> {
  const lineOf = (cells: Cell[]) => `${cells.map((cell) => (cell === null ? "" : quoted(cell))).join(",")}\n`;
  for (const some of rows) yield some.map(lineOf).join("");
}

/** `COPY` takes no `12.0` for an integer, and ignores the offset of a time for a column that keeps none. */
function needsCast({ type, column }: Pair): boolean {
  if (type === "timestamp") return column.type === "date" || column.stored.endsWith("without time zone");
  return type === "decimal" && column.type === "integer";
}
