// What an upload's process does instead of a check, when it is asked to infer or to measure coverage.

import { coverageOfFile, inferFile } from "@rowgate/connectors/inference";
import { parseContract } from "@rowgate/core";
import { adviserIn } from "../briefings/adviser.ts";
import type { Study } from "../uploads/job.ts";
import { companionFiles } from "../uploads/without-pii.ts";

export async function study(job: Study): Promise<object> {
  const { source, name } = job;
  if (job.task === "infer") {
    const adviser = job.ai ? adviserIn(process.env) : undefined;
    return inferFile(source, { name, dataset: job.dataset, encoding: job.encoding, adviser });
  }
  const written = parseContract(job.contract, "contract");
  // Clean rows are UTF-8 in the standard spelling, whatever the contract asks of a source.
  const columns = written.columns.map((column) => ({ ...column, format: undefined }));
  const contract = job.isClean ? { ...written, columns, encoding: undefined } : written;
  return coverageOfFile(source, { name, contract, at: job.at, with: await companionFiles(job) });
}
