// Write, audit, publish, with no transaction: the rows are staged beside the target, and one statement then moves them.

import { randomInt } from "node:crypto";
import {
  type Contract,
  code,
  fieldsOf,
  looseName,
  type Publication,
  type Report,
  RowgateError,
  type StagedColumn,
} from "@rowgate/core";
import { SPARK } from "@rowgate/core/sql";
import { withoutSecrets } from "../address.ts";
import type { Mode } from "../publish/mode.ts";
import type { Cell } from "../sql/cell.ts";
import { type Location, locationOf, overlaps } from "./address.ts";
import { audit, type Pair } from "./audit.ts";
import { IS_CLEAN, outputsOf, quarantineOf } from "./batch.ts";
import { USUAL_TYPES } from "./cells.ts";
import { lock } from "./lock.ts";
import { type Described, PLAIN, type Place, pathsOf, Scratch, TRANSACTIONAL } from "./place.ts";
import { type Session, SparkFailure } from "./session.ts";
import type { Inspected } from "./source.ts";
import { columnsOf } from "./types.ts";

const { identifier, text: literal } = SPARK;

export const SPARK_MODES = "Give `--mode` as append, replace or partition:COLUMN.";

const QUARANTINE = { _run: "string", _at: "timestamp", _row: "bigint", _reasons: "string", _record: "string" };
const LEDGER = { batch: "string", batch_at: "string", run: "string", row_count: "bigint", published_at: "timestamp" };

export interface Order {
  contract: Contract;
  mode?: Mode;
  /** Whether the batch was given its time. */
  isTimed: boolean;
}

export class Publisher {
  private constructor(
    private readonly session: Session,
    readonly shown: string,
    private readonly location: Location,
    private readonly scratch: Scratch,
    private readonly target: { place: Place; found?: Described; rows: number },
    private readonly order: Order,
  ) {}

  /** Refuses a mode that the target cannot take safely, before the batch is read. */
  static async open(session: Session, address: string, order: Order): Promise<Publisher> {
    const [location, scratch] = [locationOf(address), new Scratch(session)];
    const place = await scratch.placeBeside(location);
    const publisher = new Publisher(session, withoutSecrets(address), location, scratch, { place, rows: 0 }, order);
    await publisher.look();
    return publisher;
  }

  /** Whether the source is the target under another name, or a view of it. */
  async holdsRowsOf(source: string): Promise<boolean> {
    const folder = this.target.found?.folder;
    if (!folder) return false;
    return (await pathsOf(this.session, source)).some((path) => overlaps({ path }, { path: folder }));
  }

  keep(query: string): Promise<string> {
    return this.scratch.keep(this.location, query);
  }

  /** A blocked batch adds to the quarantine alone. */
  async publish(inspected: Inspected, report: Report): Promise<Publication | undefined> {
    const { session, shown, order, target } = this;
    await lock(session, this.location, shown);
    if (report.status === "blocked") return void (await this.addQuarantine(inspected, report));
    // Another run may have published while this one read.
    await this.look();
    const mode = order.mode ?? { name: "append", by: [] };
    const pairs = await this.pairColumns(inspected);
    const audited = await audit(session, { shown, batch: inspected.batch, pairs, report });
    const facts = { target: shown, mode: mode.name, partition: mode.by.at(0), batch: inspected.batch.checksums.clean };

    const { place: ledger, isThere: hasLedger } = await this.openOwn("_batches", LEDGER);
    const [batch, at] = [facts.batch, order.isTimed ? report.at : ""].map(literal);
    if (hasLedger && mode.name === "append" && target.rows > 0 && report.rows.clean > 0) {
      const [earlier] = await session.select(["run"], `${ledger.name} where batch = ${batch} and batch_at = ${at}`);
      if (earlier)
        return { ...facts, already_published_by: String(earlier[0]), written: 0, replaced: 0, quarantined: 0 };
    }

    await this.addQuarantine(inspected, report);
    const values = pairs.map(({ output, staged, column: { name, type } }) => {
      return `${staged === type ? output : `cast(${output} as ${type})`} as ${identifier(name)}`;
    });
    const rows = `select ${values} from ${inspected.batch.from} where ${IS_CLEAN}`;
    const replaced = await this.put(rows, pairs, mode, report.rows.clean);

    const entry = `select ${batch}, ${at}, ${literal(report.id)}, ${report.rows.clean}, now()`;
    const forgets = hasLedger && (mode.name !== "append" || target.rows === 0);
    try {
      if (!hasLedger) await ledger.create(typed(LEDGER));
      await this.insert(`${forgets ? "overwrite" : "into"} ${ledger.name} ${entry}`);
    } catch (error) {
      throw explained(
        error,
        `${shown} has the rows, but ${shown}_batches was not told`,
        "Appending them again would double them.",
      );
    }
    return {
      ...facts,
      written: report.rows.clean,
      replaced,
      quarantined: report.rows.quarantined,
      audit: audited,
    };
  }

  private async look(): Promise<void> {
    const { target } = this;
    target.found = await target.place.open();
    target.rows = target.found ? await target.place.count() : 0;
    if (target.found) await this.refuseMode(target.found);
  }

  /** A table beside the target. Someone else's may have the same name. */
  private async openOwn(ending: string, columns: Record<string, string>): Promise<{ place: Place; isThere: boolean }> {
    const place = await this.scratch.placeBeside(this.location, ending);
    const names = (await place.open())?.columns.map(({ name }) => name);
    if (names && Object.keys(columns).some((name, index) => names[index] !== name)) {
      const message = `${this.shown}${ending} is not Rowgate's own, and publishing would write to it`;
      throw new RowgateError({ message, hint: "Rename it, or publish to another place." });
    }
    return { place, isThere: names !== undefined };
  }

  private async refuseMode({ provider, partitionedBy, isBucketed, folder }: Described): Promise<void> {
    const {
      shown,
      target,
      order: { mode },
    } = this;
    const refusal = (message: string, hint: string) => new RowgateError({ message: `${shown} ${message}`, hint });
    if (target.rows > 0 && !mode) throw refusal("has rows already", SPARK_MODES);
    if (mode?.name === "partition" && looseName(String(partitionedBy)) !== looseName(mode.by[0])) {
      throw refusal(`is not partitioned by ${code(mode.by[0])} alone`, "A new table or path is made so.");
    }
    if (mode?.name !== "replace" || target.rows === 0 || TRANSACTIONAL.includes(provider)) return;
    if (!PLAIN.includes(provider) || partitionedBy.length > 0 || isBucketed) {
      const hint =
        "Use `--mode partition:COLUMN`, or a table of Delta, Iceberg, or Parquet or ORC with no partitions or buckets.";
      throw refusal("cannot be replaced safely, since Spark would delete its rows before it wrote any", hint);
    }
    const [direct, all] = await Promise.all([false, true].map((isDeep) => this.countFiles(folder, isDeep)));
    if (all > direct)
      throw refusal("has folders in it that are no part of its rows", "Replacing it would delete them.");
  }

  private async countFiles(folder: string, isDeep: boolean): Promise<number> {
    const view = this.session.unusedName();
    const options = `path ${literal(folder)}, recursiveFileLookup '${isDeep}'`;
    await this.session.run(`create temporary view ${view} using binaryFile options (${options})`);
    return Number((await this.session.select(["count(*)"], view))[0][0]);
  }

  private async pairColumns({ plan, batch }: Inspected): Promise<Pair[]> {
    const outputs = outputsOf(plan, batch.cells);
    const staged = await columnsOf(this.session, `select ${outputs.map(({ output }) => output)} from ${batch.from}`);
    const columns = this.target.found?.columns;
    const isLarge = outputs.map(({ type, output }, index) =>
      type === "integer" && !columns && staged[index].type !== "bigint"
        ? `bool_or(${output} is not null and try_cast(${output} as bigint) is null)`
        : "false",
    );
    const isAsked = isLarge.some((sql) => sql !== "false");
    const [large] = isAsked ? await this.session.select(isLarge, `${batch.from} where ${IS_CLEAN}`) : [];
    return outputs.map((output, index) => {
      const { name } = output;
      const field = fieldsOf(plan.contract).find((field) => field.name === name);
      const alike = columns?.filter((column) => looseName(column.name) === looseName(name));
      const column = alike
        ? (alike.find((each) => each.name === name) ?? alike.at(0))
        : { name, type: typeFor(output, staged[index].type, large?.[index] === "true") };
      if (column) return { ...output, pii: field?.pii ?? false, staged: staged[index].type, column };
      const hint = field ? undefined : "Add it to the table, or set `extra_columns: drop` in the contract.";
      throw new RowgateError({ message: `${this.shown} has no column ${code(name)}`, hint });
    });
  }

  private async addQuarantine({ plan, table, batch }: Inspected, { id, at, rows }: Report): Promise<void> {
    if (rows.quarantined === 0) return;
    const { place, isThere } = await this.openOwn("_quarantine", QUARANTINE);
    if (!isThere) await place.create(typed(QUARANTINE));
    const query = `select ${literal(id)}, timestamp ${literal(at)}, * from (${quarantineOf(plan, table, batch)})`;
    await this.insert(`into ${place.name} (${Object.keys(QUARANTINE)}) ${query}`);
  }

  /** Gives the number of rows that were replaced. */
  private async put(rows: string, pairs: Pair[], mode: Mode, count: number): Promise<number> {
    const { session, shown, target } = this;
    const { place } = target;
    session.seeThrough();
    const found =
      target.found ??
      (await place.create(
        pairs.map(({ column }) => column),
        mode.by,
      ));
    const names = pairs.map(({ column }) => identifier(column.name));
    const overwrite = `overwrite ${place.name} (${names}) ${rows}`;
    try {
      if (mode.name === "append" || target.rows === 0) await this.insert(`into ${place.name} (${names}) ${rows}`);
      else if (mode.name === "partition") {
        await this.insert(overwrite);
        return target.rows + count - (await place.count());
      } else if (TRANSACTIONAL.includes(found.provider) || count === 0) {
        await session.run("set spark.sql.sources.partitionOverwriteMode = static");
        await this.insert(overwrite);
      } else await this.replaceFiles(found, names, rows);
      return mode.name === "replace" ? target.rows : 0;
    } catch (error) {
      const hint = "It is as it was, unless every task had succeeded and Spark had begun to commit.";
      throw explained(error, `publishing to ${shown} was not confirmed`, hint);
    }
  }

  /**
   * Overwriting a plain table deletes its files first, while overwriting a partition does so only as the job commits.
   * So the table's folder is made the one partition of another. That one is external, and dropping it deletes nothing.
   */
  private async replaceFiles({ columns, provider, folder }: Described, names: string[], rows: string): Promise<void> {
    const { session } = this;
    const own = await this.scratch.schemaBeside(this.target.place.path ?? folder);
    const [table, part] = [`${own.schema}.whole`, "_rowgate_part"];
    const all = [...columns.map(({ name, type }) => `${identifier(name)} ${type}`), `${part} int`];
    await session.run(
      `create table ${table} (${all}) using ${provider} partitioned by (${part}) location ${literal(`${own.folder}/whole`)}`,
    );
    await session.run(`alter table ${table} add partition (${part} = 0) location ${literal(folder)}`);
    await this.insert(`overwrite ${table} (${names}, ${part}) select *, 0 from (${rows})`);
    await session.run(`refresh table ${this.target.place.name}`);
  }

  /** A job commits all that it finds in its attempt's folder, where one that was killed may have left files. */
  private async insert(rest: string): Promise<void> {
    await this.session.run(`set mapreduce.job.application.attempt.id = ${randomInt(1, 2 ** 31)}`);
    await this.session.run(`insert ${rest}`);
  }
}

function explained(error: unknown, what: string, hint: string): unknown {
  return error instanceof SparkFailure
    ? new RowgateError({ message: `${what}: ${error.problems[0].message}`, hint })
    : error;
}

function typed(types: Record<string, string>): Described["columns"] {
  return Object.entries(types).map(([name, type]) => ({ name, type }));
}

/** Of a new table's column. It has room for later batches. `isLarge` is of an integer past 64 bits. */
function typeFor({ type, stored, places, value }: StagedColumn & Cell, staged: string, isLarge: boolean): string {
  if (staged.includes("struct<")) return staged;
  if (stored !== undefined) return stored;
  return type === "decimal" || isLarge
    ? `decimal(${SPARK.precision},${Math.max(places, value.places)})`
    : USUAL_TYPES[type];
}
