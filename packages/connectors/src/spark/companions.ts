// The tables beside the batch. One on the cluster stays there, and the keys of one that is here are sent to it.

import { readFileSync } from "node:fs";
import {
  type Brief,
  type Column,
  code,
  counted,
  grouped,
  type Host,
  RowgateError,
  type SqlRule,
  type Staged,
  suggest,
} from "@rowgate/core";
import {
  Inexpressible,
  type Lookup,
  lookupsOf,
  MICROSECOND_PLACES,
  matchColumns,
  mentions,
  type Plan,
  readReferences,
  SPARK,
  stage,
} from "@rowgate/core/sql";
import { columnsOf } from "@rowgate/core/tree";
import { isNumber } from "@rowgate/core/values";
import { parse } from "csv-parse/sync";
import { databaseIn } from "../duckdb/database.ts";
import type { WorkFolder } from "../files/work-folder.ts";
import { type Cells, readCells, USUAL_TYPES } from "./cells.ts";
import type { Session } from "./session.ts";
import { openTable } from "./table.ts";

/** They travel inside one statement. */
const MOST_SENT_ROWS = 1_000_000;

export class Companions {
  constructor(
    private readonly session: Session,
    private readonly plan: Plan,
    /** The relation of each that is on the cluster, by its name in the contract. */
    private readonly onCluster: ReadonlyMap<string, string>,
  ) {}

  /** The relation of each of the `given` tables that a query names. */
  readBy(rule: SqlRule, given: string[]): [name: string, relation: string][] {
    const named = given.filter((table) => table !== this.plan.contract.dataset && mentions(rule, table));
    return named.map((table) => [table, this.relationFor(rule.id, table)]);
  }

  /** For a rule that can read no other. */
  private relationFor(id: string, table: string): string {
    const relation = this.onCluster.get(table);
    if (relation !== undefined) return relation;
    const hint = `Give a table or a URL of Parquet, as in \`--with ${table}=sales.${table}\`.`;
    throw new RowgateError({ message: `${code(id)} needs the table ${code(table)} to be on the cluster`, hint });
  }

  /** Some of its columns, and the number of rows in which one is not of its type. */
  async read(id: string, name: string, columns: Column[]): Promise<Cells & { unread: number }> {
    const table = await openTable(this.session, this.relationFor(id, name), { name, columns });
    const names = table.columns.map((column) => column.name);
    const fields = matchColumns(columns, names).map((found, index) => {
      if (found.length === 1) return found[0];
      const column = columns[index].name;
      const message = `the table ${code(name)} has ${found.length > 0 ? `${code(column)} twice` : `no column ${code(column)}`}`;
      throw new RowgateError({ message, hint: found.length > 0 ? undefined : suggest(column, names) });
    });
    const spelled = columns.map((column, i) =>
      table.columns[fields[i]].type === "string" ? column : { ...column, format: undefined },
    );
    const cells = await readCells(this.session, table, { ...this.plan.contract, columns: spelled, fields });
    const rejected = cells.columns.flatMap((cell) => cell.rejected ?? []);
    const counts =
      rejected.length > 0 ? await this.session.select([`count_if(${rejected.join(" or ")})`], cells.view) : [[0]];
    return { ...cells, unread: Number(counts[0][0]) };
  }

  /** A table of the keys that each `references` rule looks in, and a hint by rule where some could not be read. */
  async references(host: Host, work: WorkFolder, { companions }: Brief) {
    const { session, plan, onCluster } = this;
    const isHere = ({ id }: { id: string }) =>
      lookupsOf(plan.contract).some((each) => each.id === id && !onCluster.has(each.node.table));
    const here = { ...plan, contract: { ...plan.contract, rules: plan.contract.rules.filter(isHere) } };
    const { reads, hints } = await readReferences(host, here, companions);
    const keys = new Map<Lookup, string>();
    for (const { id, node } of lookupsOf(plan.contract)) {
      const subject = plan.contract.columns[columnsOf(node)[0]];
      const column = { ...subject, name: node.column, aliases: [] };
      const read = reads.get(node);
      if (read) {
        keys.set(node, await this.send(node.table, await stage(host, read, "received", databaseIn({ work }).spool())));
        continue;
      }
      const { view, columns, unread } = await this.readKeys(id, node.table, column);
      const key = columns[0].value.sql;
      keys.set(node, await session.holdKeys(`select distinct ${key} from ${view} where ${key} is not null`));
      if (unread === 0) continue;
      hints.set(id, `${node.table} has ${counted(unread, "record")} whose ${code(node.column)} could not be read.`);
    }
    return { keys, hints };
  }

  /** They are read as the referring column's values are, and in the standard spelling if that reads more of them. */
  private async readKeys(id: string, table: string, column: Column) {
    const declared = await this.read(id, table, [column]);
    if (column.format === undefined || declared.unread === 0) return declared;
    const standard = await this.read(id, table, [{ ...column, format: undefined }]).catch((error) =>
      error instanceof Inexpressible ? declared : Promise.reject(error),
    );
    return standard.unread < declared.unread ? standard : declared;
  }

  /** The vector engine has tidied them, and written them in the standard spelling. */
  private send(name: string, { path, rows, columns: [{ type, digits, places }] }: Staged): Promise<string> {
    if (rows > MOST_SENT_ROWS) {
      const message = `the table ${code(name)} has more than the ${grouped(MOST_SENT_ROWS)} rows that are sent to Spark`;
      throw new RowgateError({ message, hint: "Put it on the cluster, and name it there with `--with`." });
    }
    if (type === "timestamp" ? places > MICROSECOND_PLACES : digits + places > SPARK.precision) {
      throw new Inexpressible(`a key of the table ${code(name)} has too many digits`);
    }
    const keys = new Set(parse(readFileSync(path), { record_delimiter: "\n" }).map(([, key]) => key.normalize()));
    keys.delete("");
    const list = `from_json(${SPARK.text(JSON.stringify([...keys]))}, 'array<string>')`;
    const stored = isNumber(type) ? `decimal(${Math.max(digits + places, 1)}, ${places})` : USUAL_TYPES[type];
    return this.session.view(`select cast(key as ${stored}) from explode(${list}) as sent(key)`);
  }
}
