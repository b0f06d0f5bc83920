// The engine for a cluster: Spark runs the contract's SQL, and only counts, metrics and a few examples come back.

import {
  type Answer,
  type Brief,
  type Contract,
  code,
  type Host,
  type Inspection,
  type Reconciliation,
  RowgateError,
  type Source,
  type Table,
  type TypedSource,
} from "@rowgate/core";
import {
  absentColumns,
  describeSource,
  Inexpressible,
  layOutTable,
  type Measurements,
  type Plan,
  Printer,
  planFor,
  RowTerms,
  SPARK,
  STANDARD_READING,
  structureOf,
} from "@rowgate/core/sql";
import type { WorkFolder } from "../files/work-folder.ts";
import { derivedCell } from "../sql/cell.ts";
import { populationsOf } from "../sql/profile.ts";
import { type Batch, countFailures, examplesOf, extraCells, keepBatch } from "./batch.ts";
import { type Cells, readCells } from "./cells.ts";
import { Companions } from "./companions.ts";
import { Notes } from "./notes.ts";
import { profilerOf } from "./profiler.ts";
import { Query } from "./queries.ts";
import { reconcile } from "./reconcile.ts";
import { type Session, SparkFailure } from "./session.ts";
import type { SparkTable } from "./table.ts";

const OVERFLOWS = /OVERFLOW|OUT_OF_RANGE/;

export interface Opened {
  session: Session;
  work: WorkFolder;
  name: string;
  table: SparkTable;
  isParquet: boolean;
  /** The relation of each companion that is on the cluster. */
  companions: ReadonlyMap<string, string>;
  /** Runs a query, and gives the name of a table of its result. */
  keep(query: string): Promise<string>;
  /** Given a checksum of the rows, if one is wanted. */
  onChecksum?(checksum: string): void;
}

/** What publishing needs of a source that has been inspected. */
export interface Inspected {
  plan: Plan;
  table: Table;
  batch: Batch;
}

/** A table's rows come in no order, unless they are given one. */
export function refuseUnordered({ rules }: Contract): void {
  const needy = rules.find((rule) =>
    rule.kind === "sql"
      ? rule.onFail === "quarantine" || /\b_row\b/i.test(rule.sql)
      : rule.kind === "unique" && rule.keepFirst,
  );
  if (!needy) return;
  const what = needy.kind === "sql" ? "names rows by `_row`" : "keeps the first copy";
  const hint = "Give them one with `--order-by COLUMNS`.";
  throw new RowgateError({ message: `${code(needy.id)} ${what}, and rows on Spark have no order`, hint });
}

export class SparkSource implements TypedSource {
  inspected: Inspected | undefined;

  constructor(private readonly opened: Opened) {}

  asText(): Promise<Source> {
    throw new RangeError("rows do not leave the cluster");
  }

  async inspect(host: Host, brief: Brief): Promise<Inspection> {
    const { name, table: rows, isParquet } = this.opened;
    const { contract, now, sizes } = brief;
    const table: Table = { format: "parquet", path: name, bytes: 0, columns: rows.columns };
    const origin = isParquet ? undefined : ({ format: "spark" } as const);
    const source = { name, file: -1, size: 0, encoding: "utf-8", table, origin };
    const readings = contract.columns.map(() => STANDARD_READING);
    const plan = planFor({ contract, source, now, references: [], sizes }, layOutTable(table, 0), readings);
    try {
      const { batch, measured } = await new Inspector(this.opened, host, plan, table).inspect(brief);
      this.inspected = { plan, table, batch };
      const deliver = async () =>
        [...measured.outcomes.values()].some(({ failed }) => failed > 0)
          ? examplesOf({ ...this.opened, host }, { plan, table, isOrdered: rows.isOrdered }, batch)
          : new Map();
      return { measured, format: "parquet", deliver };
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      const hint = "No verdict is given that another engine might not give. Without `--engine`, the contract can run.";
      throw new RowgateError({ message: `Spark cannot run the contract exactly: ${error.message}`, hint });
    }
  }
}

class Inspector {
  private readonly session: Session;
  private readonly companions: Companions;

  constructor(
    private readonly opened: Opened,
    private readonly host: Host,
    private readonly plan: Plan,
    private readonly table: Table,
  ) {
    this.session = opened.session;
    this.companions = new Companions(opened.session, plan, opened.companions);
  }

  async inspect(brief: Brief): Promise<{ batch: Batch; measured: Measurements }> {
    const { opened, host, session, plan, table, companions } = this;
    const { contract, checks, binding, now } = plan;
    const given = [...brief.companions.keys(), ...opened.companions.keys()];
    const queries = checks.flatMap((check) =>
      check.kind === "sql" && this.hasEveryColumn()
        ? new Query(session, plan, companions.readBy(check, given), check, opened.table.isOrdered)
        : [],
    );
    const { keys, hints } = await companions.references(host, opened.work, brief);
    const read = await readCells(session, opened.table, { ...contract, fields: binding.fields });

    const columns = read.columns.map(({ value }) => value);
    const printer = new Printer(SPARK, { columns, now, keysFor: (node) => `table ${keys.get(node)}` });
    const terms = new RowTerms(
      printer,
      contract,
      checks,
      read.columns.map(({ rejected }) => rejected),
    );
    const cells = [
      ...read.columns.map(({ value, output, rejected }) => ({ value: { ...value, fails: rejected }, output })),
      ...contract.derived.map(({ type, value }) => derivedCell(type, terms.valueOf(value))),
      ...extraCells(plan, table),
    ];
    const notes = await Notes.of(session, checks, terms, read.view, opened.table.isOrdered);
    const unflagged: Query[] = [];
    const judge = async () => {
      for (const query of queries) {
        const flagged = await query.flagged({ from: read.view, cells }, read.rows);
        if (flagged) notes.flag(query.rule, flagged);
        else unflagged.push(query);
      }
      host.onProgress?.({ stage: "comparing", share: 0, rows: read.rows });
      await notes.compareKeys();
      host.onProgress?.({ stage: "reading", share: 0.5, rows: read.rows });
      return keepBatch(session, table, { from: notes.judged(), cells }, opened.keep);
    };
    const batch = await judge().catch((error) => this.blame(error, read, terms));
    if (batch.count !== read.rows) {
      const message = `${opened.name} changed while it was being read`;
      throw new RowgateError({
        message,
        hint: "Run again once it has been written in full, or narrow it with `--where`.",
      });
    }
    opened.onChecksum?.(batch.checksums.received);
    return { batch, measured: await this.measure(batch, unflagged, hints) };
  }

  private async measure(batch: Batch, unflagged: Query[], hints: Map<string, string>): Promise<Measurements> {
    const { session, plan, companions } = this;
    const answers = new Map<string, Answer>();
    for (const query of unflagged) answers.set(query.rule.id, await query.answer(batch));
    const reconciliations = new Map<string, Reconciliation>();
    for (const rule of plan.contract.rules) {
      if (rule.kind === "reconcile")
        reconciliations.set(rule.id, await reconcile({ session, companions, plan }, batch, rule));
    }
    const values = batch.cells.map(({ value }) => value);
    const [{ failed, unknown, setAside }, populations] = await Promise.all([
      countFailures(session, batch),
      populationsOf(profilerOf(session, batch), plan, values),
    ]);
    const outcomes = plan.checks.flatMap(({ id, kind }, check) =>
      answers.has(id) || (kind === "sql" && !this.hasEveryColumn())
        ? []
        : [[id, { failed: failed(check), notEvaluated: unknown(check), hint: hints.get(id) }] as const],
    );
    return {
      source: { ...describeSource(plan), engine: "spark" },
      structure: structureOf(plan),
      repair: false,
      received: batch.count,
      quarantined: setAside,
      outcomes: new Map(outcomes),
      answers,
      reconciliations,
      ...populations,
    };
  }

  /** No query is run on a source that lacks one. */
  private hasEveryColumn(): boolean {
    return [...absentColumns(this.plan)].every((column) => this.plan.contract.columns[column].mayBeAbsent);
  }

  /** Spark does not say which rule overflowed, so each is tried alone. */
  private async blame(error: unknown, { view }: Cells, terms: RowTerms): Promise<never> {
    const isOverflow = (error: unknown) => error instanceof SparkFailure && OVERFLOWS.test(error.condition);
    const derived = this.plan.contract.derived.map(({ name, value }) => [{ id: name }, terms.valueOf(value)] as const);
    for (const [{ id }, { sql }] of isOverflow(error) ? [...derived, ...terms.terms] : []) {
      const overflows = await this.session
        .select(["max(value)"], `(select ${sql} as value from ${view})`)
        .then(() => false, isOverflow);
      if (overflows) throw new Inexpressible(`in ${code(id)}, a result has more digits than Spark's numbers hold`);
    }
    throw error;
  }
}
