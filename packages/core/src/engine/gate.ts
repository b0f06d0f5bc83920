// A run, from its source to its report. Every way of gating a batch comes through here.

import type { Contract } from "../contract/model.ts";
import type { Batch } from "../monitors/batch.ts";
import { RowgateError } from "../problem.ts";
import type { FileFormat, Source } from "../records/layout.ts";
import { judge } from "../report/judge.ts";
import type { Report } from "../report/schema.ts";
import { parseValue } from "../spelling/value.ts";
import * as decimal from "../values/decimal.ts";
import { printValue } from "../vector/print.ts";
import { quote } from "../wording.ts";
import type { Database } from "./database.ts";
import type { Files } from "./deliver.ts";
import type { Host } from "./host.ts";
import { inspect, type TypedSource } from "./inspect.ts";
import { SIZES, type Sizes } from "./plan.ts";

/** What is known of a run by the time that its files are needed. */
export interface Delivery {
  id: string;
  format: FileFormat;
  repair: boolean;
  blocked: boolean;
}

export interface Request {
  contract: Contract;
  source: Source | TypedSource;
  companions: ReadonlyMap<string, Source>;
  /** The batch's logical time, in seconds since 1970. */
  at: decimal.Decimal;
  outFormat?: FileFormat;
  /** Queries and Parquet need one. */
  database?: Database;
  /** The dataset's earlier batches, oldest first, or nothing if they cannot be had. `at` is in milliseconds. */
  history?: (batch: { dataset: string; at: number }) => Promise<Batch[] | undefined>;
  /** Makes the files that records go to. A dry run has none. */
  open?: (delivery: Delivery) => Files;
  sizes?: Sizes;
}

export async function gate(host: Host, request: Request): Promise<Report> {
  const { contract, source, at, open, companions, database, outFormat, sizes = SIZES } = request;
  const started = Date.now();
  const id = runId(started);
  const brief = { contract, now: at, sizes, companions, database, outFormat, writes: open !== undefined };
  const { measured, format, deliver } = await inspect(host, brief, source);
  const { repair } = measured;
  const time = printValue(at, "timestamp");
  const history = repair ? undefined : await request.history?.({ dataset: contract.dataset, at: Date.parse(time) });
  const { status, checks, ...judged } = judge(contract, measured, at, history);

  const files = open?.({ id, format, repair, blocked: status === "blocked" }) ?? {};
  const examples = await deliver(files);
  return {
    format: 1,
    id,
    dataset: contract.dataset,
    owner: contract.owner,
    at: time,
    duration_ms: Math.max(0, Date.now() - started),
    status,
    published: files.clean !== undefined,
    repair: repair || undefined,
    source: judged.source,
    rows: judged.rows,
    checks: checks.map((check) => ({ ...check, examples: examples.get(check.id) ?? [] })),
    columns: judged.columns,
    monitors: judged.monitors,
  };
}

/** Sorts by time, and is safe as a folder's name. */
export function runId(time: number): string {
  const random = Math.floor(Math.random() * 36 ** 8).toString(36);
  return `${new Date(time).toISOString().replace(/[-:]|\..*/g, "")}-${random.padStart(8, "0")}`;
}

/** A batch's logical time, which is the clock's unless it is given. */
export function logicalTime(at: string | Date = new Date()): decimal.Decimal {
  if (at instanceof Date && !Number.isNaN(at.getTime())) return decimal.reduce(decimal.of(at.getTime(), 3));
  const time = parseValue(String(at), "timestamp");
  if (time) return time;
  const hint = "Write it as 2026-08-05 or 2026-08-05T02:00:00Z.";
  throw new RowgateError({ message: `the batch's time ${quote(String(at))} is not a timestamp`, hint });
}
