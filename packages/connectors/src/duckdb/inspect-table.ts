// The engine for Parquet: DuckDB runs the contract's SQL on the file, and only failing rows come to JavaScript.

import { debuglog } from "node:util";
import { type Brief, fieldsOf, type Host, type Inspection, isBatchRule } from "@rowgate/core";
import {
  DUCKDB,
  describeSource,
  hasSql,
  Inexpressible,
  type Lookup,
  layOutTable,
  type Measurements,
  type Plan,
  Printer,
  planFor,
  readReferences,
  stage,
  structureOf,
  type Term,
  Verdicts,
} from "@rowgate/core/sql";
import { derivedCell } from "../sql/cell.ts";
import { populationsOf } from "../sql/profile.ts";
import type { Row } from "../sql/row.ts";
import { databaseIn } from "./database.ts";
import { deliveryOf } from "./deliver-table.ts";
import { exactType, selectStaged } from "./files.ts";
import type { ParquetFile } from "./parquet-file.ts";
import { profilerOf } from "./profiler.ts";
import { DuckDBFailure, Session } from "./session.ts";
import { rememberSetAside } from "./set-aside.ts";
import { createCells } from "./table-cells.ts";

/** Planning takes time with the square of the columns. Past this many, only a file with enough rows repays it. */
const WIDE = { columns: 200, rowsAColumn: 15 };

/** Nothing, if SQL cannot give exactly what the vector engine would. That engine then reads the file as text. */
export async function inspectTable(host: Host, brief: Brief, file: ParquetFile): Promise<Inspection | undefined> {
  const { contract, now, sizes, outFormat = "parquet" } = brief;
  const needsText = contract.rules.some((rule) => !hasSql(rule) && !isBatchRule(rule));
  if (needsText || (brief.writes && outFormat !== "parquet")) return undefined;
  const { name, table } = file;
  const source = { name, file: -1, size: 0, encoding: "utf-8", table };
  const plan = planFor({ contract, source, now, references: [], sizes }, layOutTable(table, 0), []);
  const width = (table.columns.length + fieldsOf(contract).length) / 2;
  if ((width > WIDE.columns && file.rows < WIDE.rowsAColumn * width) || hasClashingNames(plan)) return undefined;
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

  constructor(
    private readonly host: Host,
    private readonly plan: Plan,
    private readonly file: ParquetFile,
    private readonly session: Session,
  ) {}

  async inspect(brief: Brief): Promise<Inspection> {
    const { host, plan, file, session } = this;
    const { contract, checks, now } = plan;
    const { columns, extras } = await createCells(session, file, plan);
    const hints = await this.loadReferences(brief);
    const keysFor = (node: Lookup) => `from ${this.keys.get(node)}`;
    const printer = new Printer(DUCKDB, { columns: columns.map(({ value }) => value), now, keysFor });
    const derived = contract.derived.map(({ type, value }) => derivedCell(type, printer.print(value)));
    const verdicts = new Verdicts(DUCKDB, printer, contract, checks);
    const statements = verdicts.statements();
    await this.refuseDoubts([...printer.doubts]);
    this.rows = await this.count("fields");
    for (const [done, { sql }] of statements.entries()) {
      host.onProgress?.({ stage: "reading", share: done / statements.length, rows: this.rows });
      await session.run(sql);
    }

    const values = [...columns, ...derived, ...extras].map(({ value }) => value);
    const measured = await this.measure(verdicts, values, hints);
    const cells = [...columns, ...extras, ...derived];
    const deliver = deliveryOf({ host, plan, file, session, verdicts, cells, received: measured.wellFormed });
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

  private async measure(verdicts: Verdicts, values: Term[], hints: Map<string, string>): Promise<Measurements> {
    const { plan, session, rows } = this;
    const { checks } = plan;
    const counts = await session.rows("select rule, count(*) from _failures group by 1");
    const failed = new Map(counts.map(([id, count]) => [id, Number(count)]));
    const unknown: Row = [];
    for (const query of verdicts.unknowns()) unknown.push(...(await session.rows(query))[0]);
    const outcomes = checks.map(({ id }, check) => {
      const outcome = { failed: failed.get(id) ?? 0, notEvaluated: Number(unknown[check]), hint: hints.get(id) };
      return [id, outcome] as const;
    });
    const setAside = `(select distinct _row from _failures where ${verdicts.isSetAside()})`;
    await rememberSetAside(session, setAside, rows);
    return {
      source: { ...describeSource(plan), engine: "duckdb" },
      structure: structureOf(plan),
      repair: false,
      received: rows,
      quarantined: await this.count(setAside),
      outcomes: new Map(outcomes),
      ...(await populationsOf(profilerOf(session, rows), plan, values)),
    };
  }

  private async count(rows: string): Promise<number> {
    return Number((await this.session.rows(`select count(*) from ${rows}`))[0][0]);
  }
}
