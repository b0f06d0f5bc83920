// Takes a checked batch to where it was asked to go. What a run does not ask for is not loaded.

import { type Host, type Report, RowgateError } from "@rowgate/core";
import { isS3, isUrl, withoutSecrets } from "./address.ts";
import type { OutputFiles, Outputs } from "./files/outputs.ts";
import type { Input, Sources } from "./files/source.ts";
import type { Member } from "./folder/members.ts";
import type { GateOptions } from "./gate-file.ts";

export interface Checked {
  host: Host;
  sources: Sources;
  outputs: Outputs;
  report: Report;
  /** Gates the source again, for its clean rows as CSV. */
  writeCsv(file: number): Promise<void>;
  /** If each record was a file of its own. */
  documents?: Member[];
}

interface Delivered {
  report: Report;
  files: OutputFiles;
}

/** Refuses a faulty destination before the batch is read, and gives the way to deliver it afterwards. */
export async function deliveryOf(input: Input, options: GateOptions) {
  const { out, publish, mode, signal } = options;
  if (mode !== undefined && publish === undefined) throw new RowgateError({ message: "`--mode` needs `--publish`" });
  if (out !== undefined && isUrl(out) && !isS3(out)) {
    const hint = "It is a folder or an `s3://` prefix. A table is given with `--publish`.";
    throw new RowgateError({ message: `cannot write the outputs to ${withoutSecrets(out)}`, hint });
  }
  const publisher =
    publish === undefined ? undefined : await (await import("./publish/publisher.ts")).Publisher.for(publish, options);
  const source = typeof input === "string" ? input : undefined;
  const s3 =
    out !== undefined && isS3(out) ? new (await import("./s3/outputs.ts")).S3Outputs(out, source, signal) : undefined;

  async function writeFiles({ sources, outputs, report, ...checked }: Checked): Promise<Delivered> {
    const documents = !outputs.clean || outputs.clean.format === "jsonl" ? checked.documents : undefined;
    // Once the table has its rows, the run is seen through.
    const until = report.publication ? undefined : signal;
    if (s3) return { report, files: await s3.publish(sources.disk, outputs, report, documents) };
    if (!documents) return outputs.publish(sources.disk, report, until);
    const [{ routeDocuments }, { folderShelf }] = await Promise.all([
      import("./folder/route.ts"),
      import("./folder/shelf.ts"),
    ]);
    const run = await outputs.publish(sources.disk, report, until, (renew) =>
      routeDocuments(folderShelf(sources.work, renew, until), sources.disk, documents, outputs, report),
    );
    return { ...run, files: { ...run.files, routed: true } };
  }

  return async (checked: Checked): Promise<Delivered> => {
    // The table comes first, so that the report can say what it was given.
    const publication = await publisher?.publish(checked);
    if (!publication) return writeFiles(checked);
    return writeFiles({ ...checked, report: { ...checked.report, publication } }).catch((error) => {
      if (!(error instanceof RowgateError)) throw error;
      const hint = `${publication.target} has the rows all the same. Run again for the files: no mode adds them twice.`;
      throw new RowgateError({ ...error.problems[0], hint }, { cause: error });
    });
  };
}
