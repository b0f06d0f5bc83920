import { type Report, RowgateError } from "@rowgate/core";
import type { Disk } from "@rowgate/core/tasks";
import { jsonFileOf, type OutputFiles, type Outputs } from "../files/outputs.ts";
import type { Member } from "../folder/members.ts";
import { routeDocuments, type Shelf } from "../folder/route.ts";
import { Bucket, parseAddress } from "./bucket.ts";

/** A run's outputs under a prefix, named for their source. The report comes last, and vouches for the rest. */
export class S3Outputs {
  private readonly bucket: Bucket;
  private readonly prefix: string;

  constructor(
    address: string,
    private readonly source: string | undefined,
    signal?: AbortSignal,
  ) {
    const { bucket, key } = parseAddress(address);
    this.bucket = new Bucket(bucket, signal);
    this.prefix = key.replace(/(?<=[^/])$/, "/");
  }

  async publish(disk: Disk, outputs: Outputs, report: Report, documents?: Member[]): Promise<OutputFiles> {
    const { bucket, prefix } = this;
    const stem = stemOf(report);
    const keys = {
      clean: outputs.clean && `${prefix}clean/${documents ? "" : `${stem}.${outputs.clean.format}`}`,
      quarantine: `${prefix}quarantine/${documents ? "" : `${stem}.csv`}`,
      report: `${prefix}reports/${stem}.json`,
    };
    const read = Object.values(keys).find((key) => key && bucket.urlOf(key) === this.source);
    if (read) {
      throw new RowgateError({
        message: `the run would replace ${this.source}, which it reads`,
        hint: "Give another prefix with `--out`.",
      });
    }
    try {
      if (documents) await routeDocuments(await this.shelf(), disk, documents, outputs, report);
      else {
        const metadata = { "rowgate-run": report.id };
        await bucket.put(keys.quarantine, outputs.quarantine, metadata);
        if (keys.clean && outputs.clean) await bucket.put(keys.clean, outputs.clean, metadata);
      }
      await bucket.put(keys.report, jsonFileOf(report));
    } finally {
      bucket.close();
    }
    const [quarantine, json] = [bucket.urlOf(keys.quarantine), bucket.urlOf(keys.report)];
    return { folder: bucket.urlOf(prefix), clean: keys.clean && bucket.urlOf(keys.clean), quarantine, report: json };
  }

  /** One listing of the quarantine spares two requests for each clean document. */
  private async shelf(): Promise<Shelf> {
    const { bucket, prefix } = this;
    const quarantined = new Set((await bucket.list(`${prefix}quarantine/`)).map(({ key }) => key));
    return {
      put: (name, content, metadata) => bucket.put(prefix + name, content, metadata),
      async remove(name) {
        if (name.startsWith("clean/") || quarantined.has(prefix + name)) await bucket.remove(prefix + name);
      },
    };
  }
}

/** A repair must not take the place of its batch. */
function stemOf({ source, dataset, repair, id }: Report): string {
  if (repair) return `repair-${id}`;
  const last = source.name.replace(/\/$/, "").replace(/^[^#]*\//, "");
  const own = last.replace(/\.(csv|tsv|jsonl?|ndjson|parquet|xlsx|db)(\.gz)?(?=#|$)/i, "");
  return (own === "standard input" || source.files !== undefined ? dataset : own).replace(/[/#]/g, "-");
}
