// An engine's part of a run, and how the vector engine does it.

import { layOut } from "../records/lay-out.ts";
import { type FileFormat, isJson, type Source } from "../records/layout.ts";
import type { Measurements } from "../report/measurements.ts";
import type { Example } from "../report/schema.ts";
import type { Companions } from "./companion.ts";
import type { Database } from "./database.ts";
import { deliver, type Files } from "./deliver.ts";
import type { Host } from "./host.ts";
import { measure } from "./measure.ts";
import { type Job, sizesFor } from "./plan.ts";
import { needDatabase } from "./queries.ts";
import { readSource } from "./read.ts";
import { readReferences } from "./references.ts";
import { stage } from "./stage.ts";

/** What any engine is asked. */
export interface Brief extends Pick<Job, "contract" | "now" | "sizes"> {
  companions: Companions;
  database?: Database;
  outFormat?: FileFormat;
  /** Whether any rows will be wanted. */
  writes: boolean;
}

/** What it gives back: its measurements, and a way to have the rows once they are judged. */
export interface Inspection {
  measured: Measurements;
  /** Of the clean rows. */
  format: FileFormat;
  /** Returns the first failures of each check, by id. */
  deliver(files: Files): Promise<Map<string, Example[]>>;
}

/** A source that has an engine of its own. */
export interface TypedSource {
  /** Nothing, if that engine cannot give exactly what the vector engine would. */
  inspect(host: Host, brief: Brief): Promise<Inspection | undefined>;
  asText(): Promise<Source>;
}

export async function inspect(host: Host, brief: Brief, source: Source | TypedSource): Promise<Inspection> {
  if (!("asText" in source)) return inspectText(host, brief, source);
  return (await source.inspect(host, brief)) ?? inspectText(host, brief, await source.asText());
}

async function inspectText(host: Host, brief: Brief, source: Source): Promise<Inspection> {
  const { contract, now, sizes, companions, database } = brief;
  const layout = layOut(host.disk, source, contract.columns, contract.header);
  const wasParquet = (source.table ?? source.origin)?.format === "parquet";
  const format = brief.outFormat ?? (wasParquet ? "parquet" : isJson(layout.format) ? layout.format : "csv");
  host.expect?.(source.size);
  const output = brief.writes && format !== "parquet" ? format : undefined;
  const job: Job = { contract, source, now, output, references: [], sizes: sizesFor(sizes, layout.names.length) };
  const { reads, hints } = await readReferences(host, job, companions);
  const references = [...reads].map(([node, { segments }]) => ({ node, runs: segments.map(({ keys }) => keys[0]) }));
  const read = await readSource(host, { ...job, references }, layout);
  return {
    measured: await measure(host, read, { companions, database, hints }),
    format,
    async deliver({ clean, quarantine }) {
      if (format !== "parquet" || clean === undefined) return deliver(host, read, { clean, quarantine });
      const writer = needDatabase(database, "writing Parquet");
      await writer.writeParquet(await stage(host, read, "clean", writer.spool()), clean);
      return deliver(host, read, { quarantine });
    },
  };
}
