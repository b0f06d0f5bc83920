// Runs a contract's own queries, in Spark's SQL.

import { type Answer, code, fieldsOf, RowgateError, type SqlRule } from "@rowgate/core";
import { type Plan, SPARK } from "@rowgate/core/sql";
import { IS_CLEAN, outputsOf, type Rows } from "./batch.ts";
import { type Session, SparkFailure } from "./session.ts";

const { identifier } = SPARK;

const ROWS_SHOWN = 3;
/** Spark's own functions cannot be made to give the batch's time. */
const CLOCK = /\b(current_date|current_timestamp|localtimestamp|(now|curdate|unix_timestamp)\s*\(\s*\))/i;

export class Query {
  constructor(
    private readonly session: Session,
    private readonly plan: Plan,
    private readonly companions: [name: string, relation: string][],
    readonly rule: SqlRule,
    private readonly isOrdered: boolean,
  ) {
    const clock = CLOCK.exec(rule.sql)?.[0];
    if (clock)
      throw this.refusal(`uses ${code(clock)}, which on Spark is not the batch's time`, "Use an `expect` check.");
  }

  /** A table of the rows that it returns, unless it does not name each by `_row`. */
  async flagged(rows: Rows, count: number): Promise<string | undefined> {
    const { session, rule } = this;
    const result = this.on(rows);
    const columns = await this.attempt(session.describe(`select * from ${result}`));
    if (rule.over === "received" && columns.some(({ name }) => name.toLowerCase() === "_row")) {
      const table = await this.attempt(session.holdKeys(`select distinct cast(_row as bigint) as _row from ${result}`));
      const [[unnamed, outside]] = await session.select(
        ["count_if(_row is null)", `count_if(_row not between 0 and ${count - 1})`],
        table,
      );
      if (Number(outside) > 0) throw this.refusal("returns a `_row` that the batch lacks");
      if (Number(unnamed) === 0) return table;
    }
    if (rule.onFail !== "quarantine") return undefined;
    throw this.refusal("does not say which rows to quarantine", "Have it return `_row`, with no nulls.");
  }

  async answer(rows: Rows): Promise<Answer> {
    const { session } = this;
    const result = this.on(rows, this.rule.over === "clean" ? IS_CLEAN : "true");
    const columns = await this.attempt(session.describe(`select * from ${result}`));
    const [[count]] = await this.attempt(session.select(["count(*)"], result));
    if (Number(count) === 0 || this.withholds()) return { rows: Number(count), first: [] };
    const names = columns.map((_, i) => `c${i}`);
    const first = await this.attempt(session.select(names, `${result} as result(${names}) limit ${ROWS_SHOWN}`));
    return { rows: Number(count), first: first.map((row) => row.map((value, i) => [columns[i].name, value])) };
  }

  /** As a subquery it can only read, and its tables' names hide none of the catalog's from other statements. */
  private on({ from, cells }: Rows, where = "true"): string {
    const { dataset } = this.plan.contract;
    const columns = outputsOf(this.plan, cells).map(({ output, name }) => `${output} as ${identifier(name)}`);
    const batch = `select ${this.isOrdered ? ["_row", ...columns] : columns} from ${from} where ${where}`;
    const others = this.companions.map(([name, relation]) => [name, `table ${relation}`] as const);
    const tables = new Map([["batch", batch], ...others, [dataset, batch]]);
    const named = [...tables].map(([name, query]) => `${identifier(name)} as (${query})`);
    return `(with ${named.join(", ")} select * from (\n${this.rule.sql.replace(/;\s*$/, "")}\n))`;
  }

  /** Only a companion's own contract says which of its columns are `pii`. */
  private withholds(): boolean {
    return fieldsOf(this.plan.contract).some(({ pii }) => pii) || this.companions.length > 0;
  }

  private async attempt<Result>(work: Promise<Result>): Promise<Result> {
    try {
      return await work;
    } catch (error) {
      if (!(error instanceof SparkFailure) || error.condition === "") throw error;
      if (this.withholds() && error.mayQuote) {
        throw this.refusal(`failed with ${error.condition}, whose text could show a \`pii\` value`);
      }
      throw this.refusal(`cannot run: ${error.problems[0].message}`, "With `--engine`, a query is in Spark's SQL.");
    }
  }

  private refusal(why: string, hint?: string): RowgateError {
    return new RowgateError({ message: `the query ${code(this.rule.id)} ${why}`, hint });
  }
}
