// The batches that a table holds, kept beside it so that they change in the same transaction.

import type { Target } from "./target.ts";

export const LEDGER = "_rowgate_batches";

const COLUMNS = {
  target: "string",
  batch: "string",
  batch_at: "string",
  run: "string",
  mode: "string",
  row_count: "integer",
  published_at: "timestamp",
} as const;

export class Ledger {
  private constructor(private readonly target: Target) {}

  static async open(target: Target): Promise<Ledger> {
    await target.create(
      LEDGER,
      Object.entries(COLUMNS).map(([name, type]) => [name, `${target.types[type]} not null`]),
    );
    return new Ledger(target);
  }

  /** The run that published it, if one did. `at` is empty for a batch that was given no time. */
  async runOf(batch: string, at: string): Promise<string | undefined> {
    const { target } = this;
    const sql = `select run from ${target.nameOf(LEDGER)} where target = $1 and batch = $2 and batch_at = $3`;
    const [found] = await target.rows(sql, [target.table, batch, at]);
    return found && String(found[0]);
  }

  async forget(): Promise<void> {
    await this.target.run(`delete from ${this.target.nameOf(LEDGER)} where target = $1`, [this.target.table]);
  }

  async record(entry: { batch: string; at: string; run: string; mode: string; rows: number }): Promise<void> {
    const { target } = this;
    const { batch, at, run, mode, rows } = entry;
    const columns = Object.keys(COLUMNS).join(", ");
    const values = [target.table, batch, at, run, mode, String(rows), new Date().toISOString()];
    await target.run(`insert into ${target.nameOf(LEDGER)} (${columns}) values ($1, $2, $3, $4, $5, $6, $7)`, values);
  }
}
