// Write, audit, publish: one transaction, which commits only when the table has been read back and agrees.

import { type Contract, fieldsOf, type Publication, RowgateError } from "@rowgate/core";
import { isPostgres, isUrl, splitFragment } from "../address.ts";
import type { Checked } from "../deliver.ts";
import { quarantinedIn } from "../files/quarantined.ts";
import { audit } from "./audit.ts";
import { cleanText, hashOf } from "./clean-text.ts";
import { refuseAlteredText } from "./exactness.ts";
import { LEDGER, Ledger } from "./ledger.ts";
import { keyOf, MODE_HINT, type Mode, parseMode } from "./mode.ts";
import { addQuarantine } from "./quarantine.ts";
import type { CsvFile, Target } from "./target.ts";
import { pairColumns, write } from "./write.ts";

/** An SQLite file of such a name would be opened by nothing that its user has in mind. */
const OTHER_FORMAT = /\.(duckdb|xls[xm]?|parquet|csv|tsv|jsonl?)$/i;

interface Order {
  contract: Contract;
  mode?: string;
  at?: unknown;
  signal?: AbortSignal;
}

export class Publisher {
  private constructor(
    private readonly target: Target,
    private readonly order: Order,
    private readonly mode: Mode | undefined,
  ) {}

  /** Refuses a faulty address or mode before the batch is read. It opens nothing. */
  static async for(address: string, order: Order): Promise<Publisher> {
    const mode = order.mode === undefined ? undefined : parseMode(order.mode, order.contract);
    if (isPostgres(address)) {
      const { PostgresTarget } = await import("../postgres/target.ts");
      return new Publisher(new PostgresTarget(address, order.signal), order, mode);
    }
    const { path, fragment } = splitFragment(address);
    if (isUrl(address) || !fragment || OTHER_FORMAT.test(path)) {
      const hint = "Write it as `shop.db#orders` or `postgres://user@host/database#schema.table`. Files go to `--out`.";
      throw new RowgateError({ message: "`--publish` names no table of SQLite or PostgreSQL", hint });
    }
    const { SqliteTarget } = await import("../sqlite/target.ts");
    return new Publisher(new SqliteTarget(path, fragment, order.signal), order, mode);
  }

  /** A blocked batch does not touch the database. */
  async publish(run: Checked): Promise<Publication | undefined> {
    const { target, order } = this;
    if (!run.outputs.clean) return undefined;
    if (run.report.repair && (this.mode?.name === "replace" || this.mode?.name === "partition")) {
      const message = "a repair holds only mended rows, so it cannot replace a table or a partition";
      throw new RowgateError({ message, hint: "Use `--mode append` or `--mode upsert`." });
    }
    const clean = await cleanText(run, run.outputs.clean);
    const withholds = fieldsOf(order.contract).some(({ pii }) => pii);
    try {
      await target.begin();
      const publication = await this.transact(run, clean);
      order.signal?.throwIfAborted();
      await target.commit(
        `the commit to ${target.shown} was not confirmed (if it was made, ${LEDGER} has run ${run.report.id})`,
      );
      return publication;
    } catch (error) {
      order.signal?.throwIfAborted();
      throw target.refusal(`cannot publish to ${target.shown}`, error, withholds);
    } finally {
      await target.close();
    }
  }

  private async transact({ host, sources, outputs, report }: Checked, clean: CsvFile): Promise<Publication> {
    const { target, order } = this;
    const pairs = await pairColumns(target, order.contract, clean.layout.names);
    refuseAlteredText(target, pairs, clean, quarantinedIn(sources.disk, outputs.quarantine.file, report));
    const hasRows = (await target.rows(`select 1 from ${target.nameOf(target.table)} limit 1`)).length > 0;
    if (hasRows && !this.mode) throw new RowgateError({ message: `${target.shown} has rows already`, hint: MODE_HINT });
    const mode = this.mode ?? { name: "append", by: [] };
    const entry = { batch: hashOf(clean), at: order.at === undefined ? "" : report.at };
    const facts = {
      target: target.shown,
      mode: mode.name,
      partition: mode.name === "partition" ? mode.by[0] : undefined,
      batch: entry.batch,
    };

    const ledger = await Ledger.open(target);
    if (!hasRows || mode.name === "replace") await ledger.forget();
    const earlier =
      mode.name === "append" && report.rows.clean > 0 ? await ledger.runOf(entry.batch, entry.at) : undefined;
    if (earlier !== undefined)
      return { ...facts, already_published_by: earlier, written: 0, replaced: 0, quarantined: 0 };

    const writing = write(target, mode, pairs, clean).then(async (written) => {
      await addQuarantine(target, sources.disk, outputs.quarantine.file, report);
      await ledger.record({ ...entry, run: report.id, mode: mode.name, rows: report.rows.clean });
      return written;
    });
    const audited = await audit({ host, sources, target, clean, pairs, key: keyOf(order.contract), writing });
    const { replaced } = await writing;
    if (audited?.rows.clean !== report.rows.clean)
      throw new RangeError("the clean rows are not those that were counted");
    return { ...facts, written: report.rows.clean, replaced, quarantined: report.rows.quarantined, audit: audited };
  }
}
