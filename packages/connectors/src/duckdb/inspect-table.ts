// The engine for Parquet: DuckDB runs the contract's SQL on the file, and only failing rows come to JavaScript.

import { fstatSync } from "node:fs";
import { debuglog } from "node:util";
import { type Brief, type Files, fieldsOf, type Host, type Inspection, isBatchRule } from "@rowgate/core";
import {
  cleanColumns,
  countedKeys,
  DUCKDB,
  describeSource,
  EXAMPLES_KEPT,
  FIRST_COPY,
  hasSql,
  Inexpressible,
  IS_ERROR,
  type Lookup,
  layOutTable,
  type Measurements,
  type Plan,
  type Population,
  Printer,
  planFor,
  readReferences,
  stage,
  structureOf,
  Verdicts,
  wordFailures,
} from "@rowgate/core/sql";
import { decimal, isText } from "@rowgate/core/values";
import { databaseIn } from "./database.ts";
import { AS_TEXT, asParquet, CELL_BYTES, copyTo, exactType, selectStaged } from "./files.ts";
import type { ParquetFile } from "./parquet-file.ts";
import { type Profiled, populationOf } from "./profile.ts";
import { DuckDBFailure, Session } from "./session.ts";
import { asText, type Cell, createCells, fieldName } from "./table-cells.ts";

const { identifier, text: literal } = DUCKDB;

/** Planning takes time with the square of the columns, and past this many costs more than DuckDB saves. */
const MOST_COLUMNS = 200;

/** Nothing, if SQL cannot give exactly what the vector engine would. That engine then reads the file as text. */
export async function inspectTable(host: Host, brief: Brief, file: ParquetFile): Promise<Inspection | undefined> {
  const { contract, now, sizes, outFormat = "parquet" } = brief;
  const needsText = contract.rules.some((rule) => !hasSql(rule) && !isBatchRule(rule));
  if (needsText || (brief.writes && outFormat !== "parquet")) return undefined;
  const { name, table } = file;
  const source = { name, file: -1, size: 0, encoding: "utf-8", table };
  const plan = planFor({ contract, source, now, references: [], sizes }, layOutTable(table, 0), []);
  if (table.columns.length + fieldsOf(contract).length > 2 * MOST_COLUMNS || hasClashingNames(plan)) return undefined;
  const session = await Session.open({ ...file.surroundings, columns: table.columns.length });
  try {
    return await new TableInspector(host, plan, file, session).inspect(brief);
  } catch (error) {
    session.close();
    // A number may overflow, or a pattern be beyond RE2. A damaged file fails the other engine too, which says so.
    if (!(error instanceof Inexpressible || error instanceof DuckDBFailure)) throw error;
    debuglog("rowgate")(`${name} is read as text: ${error.message}`);
    return undefined;
  }
}

/** SQL's names ignore letter case, and these statements have some of their own. */
function hasClashingNames({ contract, checks, layout }: Plan): boolean {
  const clash = (names: string[]) => new Set(names.map((name) => name.toLowerCase())).size < names.length;
  const ids = checks.flatMap(({ id }) => [id, `${id} fails`]);
  const own = [...contract.columns.map(({ name }) => name), ...ids];
  return (
    own.some((name) => /^_(row$|field_|word$)/i.test(name)) || clash(own) || clash([...layout.names, "file_row_number"])
  );
}

class TableInspector {
  private readonly keys = new Map<Lookup, string>();
  private rows = 0;
  private rowBytes = 0;

  constructor(
    private readonly host: Host,
    private readonly plan: Plan,
    private readonly file: ParquetFile,
    private readonly session: Session,
  ) {}

  async inspect(brief: Brief): Promise<Inspection> {
    const { plan, session } = this;
    const { contract, checks, now } = plan;
    const { columns, extras } = await createCells(session, this.file, plan);
    const hints = await this.loadReferences(brief);
    const keysFor = (node: Lookup) => `from ${this.keys.get(node)}`;
    const printer = new Printer(DUCKDB, { columns: columns.map(({ value }) => value), now, keysFor });
    const derived = contract.derived.map(({ value }): Cell => {
      const term = printer.print(value);
      return { value: term, output: isText(value.type) ? `nullif(${term.sql}, '')` : term.sql };
    });
    const verdicts = new Verdicts(DUCKDB, printer, contract, checks);
    const statements = verdicts.statements();
    await this.refuseDoubts([...printer.doubts]);
    this.rows = await this.count("fields");
    for (const [done, { sql }] of statements.entries()) {
      this.host.onProgress?.({ stage: "reading", share: done / statements.length, rows: this.rows });
      await session.run(sql);
    }

    const types = fieldsOf(contract).map(({ type }) => type);
    const fields = [...columns, ...derived, ...extras].map(({ value }, field): Profiled => {
      const type = types.at(field) ?? "string";
      const spell = (sql: string) => withoutZeros(printer.spell({ ...value, sql }, type), value);
      return { type, value, spell, isExtra: field >= types.length };
    });
    const measured = await this.measure(verdicts, fields, hints);
    this.rowBytes = measured.wellFormed.sketches.reduce((sum, { longest }) => sum + bytesOfCell(longest), 0);
    const outputs = this.outputsOf([...columns, ...extras, ...derived], measured.wellFormed);
    const deliver = (files: Files) => this.deliver(verdicts, outputs, files);
    return { measured, format: "parquet", deliver };
  }

  /** The vector engine reads a companion, whatever its format and spelling. */
  private async loadReferences({ companions }: Brief): Promise<Map<string, string>> {
    const { reads, hints } = await readReferences(this.host, this.plan, companions);
    for (const [node, read] of reads) {
      const rows = await stage(this.host, read, "received", databaseIn(this.file.surroundings).spool());
      const [column] = rows.columns;
      const type = exactType({ ...column, stored: undefined })?.replace(/^TIMESTAMPTZ$/, "TIMESTAMP");
      if (type === undefined || type.endsWith("_NS")) throw new Inexpressible("a key has too many digits");
      const [table, key] = [`keys_${this.keys.size}`, column.type === "string" ? DUCKDB.compose("#1") : "#1"];
      await this.session.run(
        `create table ${table} as select ${key} from (${selectStaged(rows, [type])}) where #1 is not null`,
      );
      this.keys.set(node, table);
    }
    return hints;
  }

  private async refuseDoubts(doubts: string[]): Promise<void> {
    if (doubts.length === 0 || (await this.count(`_cells where ${doubts.join(" or ")}`)) === 0) return;
    throw new Inexpressible("some letter has no simple other case");
  }

  private async measure(verdicts: Verdicts, fields: Profiled[], hints: Map<string, string>): Promise<Measurements> {
    const { plan, session, rows } = this;
    const { contract, checks } = plan;
    const failed = new Map(
      (await session.rows("select rule, count(*) from _failures group by 1")).map(([id, n]) => [id, n]),
    );
    const [unknown] = await session.rows(
      `select ${checks.map((check) => verdicts.countUnknown(check))}, count(*) from _marks`,
    );
    const outcomes = checks.map(({ id }, check) => {
      return [
        id,
        { failed: Number(failed.get(id) ?? 0), notEvaluated: Number(unknown[check]), hint: hints.get(id) },
      ] as const;
    });
    const setAside = `(select distinct _row from _failures where ${verdicts.isSetAside()})`;
    await this.remember("set_aside", setAside);
    const population = (over: "received" | "clean") => {
      const counted = countedKeys(contract, over).flatMap(({ field }) => field ?? []);
      return populationOf(session, fields, { where: over === "clean" ? IS_CLEAN : "true", most: rows, counted });
    };
    const wantsClean = contract.rules.some((rule) => isBatchRule(rule) && rule.over === "clean");
    return {
      source: { ...describeSource(plan), engine: "duckdb" },
      structure: structureOf(plan),
      repair: false,
      received: rows,
      quarantined: await this.count(setAside),
      outcomes: new Map(outcomes),
      wellFormed: await population("received"),
      clean: wantsClean ? await population("clean") : undefined,
    };
  }

  /** What selects each column of the clean file. A column keeps the type that it came in, if that is the contract's. */
  private outputsOf(cells: Cell[], { sketches }: Population): string[] {
    const { contract, binding, source } = this.plan;
    const names = fieldsOf(contract).map(({ name }) => name);
    return cleanColumns(contract, binding, source.table).map((column, index) => {
      const { value, output } = cells[index];
      const spread = sketches[names.indexOf(column.name)]?.spread;
      const sizes = (spread ? [spread.min, spread.max] : []).map((end) =>
        decimal.print(decimal.round(end, 0)).replace("-", ""),
      );
      const digits = Math.max(0, ...sizes.map(({ length }) => length));
      const places = Math.max(column.places, value.places);
      const type = exactType({ ...column, digits, places, largest: Math.max(1, ...sizes.map(Number)) });
      if (type === undefined) throw new Inexpressible("a column has too many digits");
      return `cast(${column.type === "json" ? `cast(${output} as json)` : output} as ${type}) as ${identifier(column.name)}`;
    });
  }

  private async deliver(verdicts: Verdicts, outputs: string[], { clean, quarantine }: Files) {
    const { host, plan, session, file } = this;
    const { work } = file.surroundings;
    host.onProgress?.({ stage: "writing", share: 0, rows: this.rows });
    if (clean !== undefined) {
      await session.run(
        copyTo(work.pathOf(clean), `select ${outputs} from _cells where ${IS_CLEAN}`, asParquet(this.rowBytes)),
      );
    }
    const position = `list_position([${plan.checks.map(({ id }) => literal(id))}], rule) - 1`;
    const failure = `${position} || ' ' || case when is_error then ${IS_ERROR} else coalesce(repeats, ${FIRST_COPY}) end`;
    const examples = `select unnest(min(_row, ${EXAMPLES_KEPT})) from _failures group by rule`;
    await session.run(`create table notes as
      select _row, _row || ' ' || string_agg(${failure}, ' ' order by ${position}) as note from _failures
      where _row in (${examples}) or (${quarantine !== undefined} and ${verdicts.isSetAside()}) group by _row`);
    await this.remember("noted", "notes");
    const cells = file.table.columns.map((column, field) => asText(fieldName(field), column));
    const noted = `with noted as materialized (from fields where ${isAmong("noted")})
      select ${cells}, note from noted join notes using (_row) order by _row`;
    const text = work.temporary(0o600);
    await session.run(copyTo(text.path, noted, AS_TEXT));
    return wordFailures(
      host.disk,
      plan,
      { file: text.file, size: fstatSync(text.file).size, table: file.table },
      quarantine,
    );
  }

  /** Keeps some rows as a string of bits. A filter on that keeps the file's order, which a join need not. */
  private async remember(name: string, rows: string): Promise<void> {
    const all = `(select _row from ${rows} union all select ${this.rows})`;
    await this.session.run(`set variable ${name} = (select bitstring_agg(_row, 0, ${this.rows}) from ${all})`);
  }

  private async count(rows: string): Promise<number> {
    return Number((await this.session.rows(`select count(*) from ${rows}`))[0][0]);
  }
}

/** An estimate. The longest text may be far from the usual, so it counts only so much. */
function bytesOfCell(longest: number): number {
  return CELL_BYTES + Math.min(longest, 4096);
}

function isAmong(name: string): string {
  return `get_bit(getvariable('${name}'), _row::integer) = 1`;
}

const IS_CLEAN = `not ${isAmong("set_aside")}`;

function withoutZeros(text: string, { uneven, places }: Cell["value"]): string {
  return uneven && places > 0 ? `regexp_replace(${text}, '(\\.\\d+?)0*$', '\\1')` : text;
}
