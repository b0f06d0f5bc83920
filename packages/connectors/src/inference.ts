// Inference and coverage, for files and streams. Neither writes or records anything.

import { Readable } from "node:stream";
import type { Contract, Host, Source } from "@rowgate/core";
import {
  type Coverage,
  type Inference,
  type InferRequest,
  inferContract,
  measureCoverage,
} from "@rowgate/core/inference";
import { openCompanions, openTable } from "./companions.ts";
import { databaseIn } from "./duckdb/database.ts";
import { type Input, Sources } from "./files/source.ts";
import { WorkFolder } from "./files/work-folder.ts";
import { type GateOptions, refuseFaultyOptions } from "./gate-file.ts";
import { Pool } from "./threads/pool.ts";

type Reading = Pick<
  GateOptions,
  "name" | "format" | "delimiter" | "encoding" | "where" | "threads" | "signal" | "onProgress"
>;

export interface InferOptions extends Reading, Pick<InferRequest, "dataset" | "adviser"> {}
export interface CoverageOptions extends Reading, Pick<GateOptions, "contract" | "with" | "at"> {}

type Records = Input | readonly object[];

interface Opened {
  host: Host;
  source: Source;
  sources: Sources;
  work: WorkFolder;
}

async function withSource<Result>(
  input: Records,
  options: Reading & { contract?: Contract },
  use: (opened: Opened) => Promise<Result>,
): Promise<Result> {
  const { name, encoding, format, delimiter, where, contract, signal, threads } = options;
  // Node ends the process if a stream fails before it is read. Reading it reports that failure all the same.
  if (input instanceof Readable) input.on("error", () => {});
  refuseFaultyOptions(options);
  const work = WorkFolder.open();
  let pool: Pool | undefined;
  try {
    const disk = work.disk();
    const sources = new Sources(disk, work, signal, threads);
    const opening = { name, encoding, format, delimiter, where };
    const source = await openTable(sources, name ?? (Array.isArray(input) ? "records" : "standard input"), input, {
      ...opening,
      usualEncoding: contract?.encoding,
      columns: contract?.columns,
      header: contract?.header,
    });
    pool = new Pool(disk, options);
    const result = await use({ host: pool, source, sources, work });
    sources.refuseChanged();
    return result;
  } finally {
    await pool?.close();
    work.close();
  }
}

export function inferFile(input: Records, options: InferOptions = {}): Promise<Inference> {
  const { dataset, encoding, adviser } = options;
  return withSource(input, options, ({ host, source }) => inferContract(host, { source, dataset, encoding, adviser }));
}

export function coverageOfFile(input: Records, options: CoverageOptions): Promise<Coverage> {
  const { contract, at, signal, threads } = options;
  return withSource(input, options, async ({ host, source, sources, work }) => {
    const companions = await openCompanions(sources, contract, options.with);
    return measureCoverage(host, { source, contract, companions, at, database: databaseIn({ work, signal, threads }) });
  });
}
