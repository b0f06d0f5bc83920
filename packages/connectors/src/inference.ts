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
import type { Input, Sources } from "./files/source.ts";
import { type GateOptions, openingOf, refuseFaultyOptions } from "./gate-file.ts";
import { withSources } from "./with-sources.ts";

type Reading = Pick<
  GateOptions,
  "name" | "format" | "delimiter" | "encoding" | "where" | "threads" | "signal" | "onProgress"
>;

export interface InferOptions extends Reading, Pick<InferRequest, "dataset" | "adviser"> {}
export interface CoverageOptions extends Reading, Pick<GateOptions, "contract" | "with" | "at"> {}

type Records = Input | readonly object[];

async function withSource<Result>(
  input: Records,
  options: Reading & { contract?: Contract },
  use: (source: Source, host: Host, sources: Sources) => Promise<Result>,
): Promise<Result> {
  // Node ends the process if a stream fails before it is read. Reading it reports that failure all the same.
  if (input instanceof Readable) input.on("error", () => {});
  refuseFaultyOptions(options);
  const name = options.name ?? (Array.isArray(input) ? "records" : "standard input");
  return withSources(undefined, options, async (sources, host) => {
    const result = await use(await openTable(sources, name, input, openingOf(options)), host, sources);
    sources.refuseChanged();
    return result;
  });
}

export function inferFile(input: Records, options: InferOptions = {}): Promise<Inference> {
  const { dataset, encoding, adviser } = options;
  return withSource(input, options, (source, host) => inferContract(host, { source, dataset, encoding, adviser }));
}

export function coverageOfFile(input: Records, options: CoverageOptions): Promise<Coverage> {
  const { contract, at } = options;
  return withSource(input, options, async (source, host, sources) => {
    const companions = await openCompanions(sources, contract, options.with);
    return measureCoverage(host, { source, contract, companions, at, database: databaseIn(sources) });
  });
}
