import { join } from "node:path";
import {
  type Contract,
  type Delivery,
  FILE_FORMATS,
  type FileFormat,
  FORMATS,
  type Format,
  gate,
  logicalTime,
  type Progress,
  quote,
  type Report,
  type Request,
  RowgateError,
  suggest,
} from "@rowgate/core";
import { isS3 } from "./address.ts";
import { type Companions, openCompanions } from "./companions.ts";
import { deliveryOf } from "./deliver.ts";
import { databaseIn } from "./duckdb/database.ts";
import { type OutputFiles, Outputs } from "./files/outputs.ts";
import { piecesOf } from "./files/pieces.ts";
import type { Input, Opening, Sources } from "./files/source.ts";
import type { Pool } from "./threads/pool.ts";
import { withSources } from "./with-sources.ts";

export interface GateOptions {
  contract: Contract;
  /** The folder or `s3://` prefix for the outputs. The default is `rowgate-out/<dataset>`. */
  out?: string;
  /** A table for the clean rows, such as `shop.db#orders` or `postgres://host/shop#public.orders`. */
  publish?: string;
  /** What becomes of the rows that it has: `append`, `replace`, `upsert` or `partition:COLUMN`. */
  mode?: string;
  /** Which rows of a source table to read, in its database's SQL. */
  where?: string;
  /** Runs the contract on a Spark cluster, such as `sc://host:15002`. The source and `publish` are then its own. */
  engine?: string;
  /** On Spark, the columns that put the rows in order, which gives them a `_row`. */
  orderBy?: string;
  /** What the report calls the source. Its ending tells a stream's format. */
  name?: string;
  /** Companion tables by name, which override the contract's `with:`. */
  with?: Companions;
  /** The batch's logical time. The default is the clock's. */
  at?: string | Date;
  /** Gives the verdict, and writes nothing. */
  dryRun?: boolean;
  format?: Format;
  delimiter?: string;
  encoding?: string;
  outFormat?: FileFormat;
  /** The most threads to use. */
  threads?: number;
  /** Whether the process runs nothing but Rowgate, which may then set its compiler's flags. */
  ownsProcess?: boolean;
  signal?: AbortSignal;
  history?: Request["history"];
  onProgress?: (progress: Progress) => void;
  /** Given the text that was made of a source that is no one local file of text, such as a table or a folder. */
  onGathered?: (text: Iterable<Uint8Array>) => void;
  /** Given the finished quarantine before it takes its public name, under which another run may soon replace it. */
  onQuarantine?: (path: string) => void;
}

export interface FileRun {
  report: Report;
  /** A dry run has none. */
  files?: OutputFiles;
}

export async function gateFile(input: Input, options: GateOptions): Promise<FileRun> {
  const { contract, dryRun, outFormat, history, signal } = options;
  if (options.engine !== undefined)
    return (await import("./spark/gate.ts")).gateOnSpark(input, options.engine, options);
  if (options.orderBy !== undefined) throw new RowgateError({ message: "`--order-by` is only for `--engine`" });
  const at = logicalTime(options.at);
  refuseFaultyOptions(options);
  const deliver = await deliveryOf(input, options);
  const out = options.out ?? join("rowgate-out", contract.dataset);

  let outputs: Outputs | undefined;
  const onProgress = (progress: Progress) => {
    signal?.throwIfAborted();
    outputs?.syncSome();
    options.onProgress?.(progress);
  };

  async function run(sources: Sources, host: Pool): Promise<FileRun> {
    const { disk, work } = sources;
    const source = await sources.openBatch(input, { ...openingOf(options), out });
    if (typeof input === "string" && !("asText" in source) && (source.origin || isS3(input))) {
      options.onGathered?.(piecesOf(disk, source.file, 0, source.size));
    }
    const companions = await openCompanions(sources, contract, options.with);
    const open = (delivery: Delivery) => {
      const folder = delivery.repair && options.out === undefined ? join(work.path, "repairs", delivery.id) : work.path;
      outputs = new Outputs(work, folder, delivery, sources.stats);
      return outputs.files;
    };
    const request = { contract, source, companions, at, database: databaseIn(sources) };
    const report = await gate(host, { ...request, outFormat, history, open: dryRun ? undefined : open });
    const writeCsv = async (clean: number) => {
      await gate(host, { ...request, outFormat: "csv", open: () => ({ clean }) });
      sources.refuseChanged();
    };
    // The threads end while the outputs are synced.
    if (options.publish === undefined) void host.close();
    sources.refuseChanged();
    if (outputs && report.rows.quarantined > 0) options.onQuarantine?.(outputs.quarantine.path);
    const documents = "asText" in source ? undefined : sources.documents.get(source.file);
    return outputs ? deliver({ host, sources, outputs, report, writeCsv, documents }) : { report };
  }

  // Working files go beside the outputs, since the system's temporary folder is often small or in memory.
  return withSources(dryRun || isS3(out) ? undefined : out, { ...options, onProgress }, (sources, host) =>
    run(sources, host).finally(() => outputs?.settled()),
  );
}

export function openingOf({ name, encoding, format, delimiter, where, contract }: Partial<GateOptions>): Opening {
  const { encoding: usualEncoding, columns, header } = contract ?? {};
  return { name, encoding, format, delimiter, where, usualEncoding, columns, header };
}

function refuseUnknown(format: string | undefined, known: readonly string[]): void {
  if (format === undefined || known.includes(format)) return;
  throw new RowgateError({ message: `unknown format ${quote(format)}`, hint: suggest(format, known) });
}

export function refuseFaultyOptions({ format, outFormat, delimiter, threads }: Partial<GateOptions>): void {
  refuseUnknown(format, FORMATS);
  refuseUnknown(outFormat, FILE_FORMATS);
  if (delimiter !== undefined && !/^[^"\r\n\u0080-\uffff]$/.test(delimiter)) {
    const hint = "It is one ASCII character, and no quote or line end.";
    throw new RowgateError({ message: `${quote(delimiter)} cannot be a separator`, hint });
  }
  if (threads !== undefined && !(Number.isInteger(threads) && threads > 0)) {
    throw new RowgateError({ message: "`threads` is not a whole number above 0" });
  }
}
