// Sends each document of a batch to `clean/` or `quarantine/`, under its own name.

import { fstatSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Report } from "@rowgate/core";
import type { Disk } from "@rowgate/core/tasks";
import { layOutLines, recordsOf } from "../delimited-text.ts";
import { jsonFileOf, type Outputs } from "../files/outputs.ts";
import { quarantinedIn } from "../files/quarantined.ts";
import { eachAtOnce } from "./at-once.ts";
import { type Member, REASONS_ENDING } from "./members.ts";

/** A folder or a prefix. */
export interface Shelf {
  /** It appears whole or not at all. */
  put(name: string, content: Uint8Array, metadata?: Record<string, string>): Promise<void>;
  /** It need not be there. */
  remove(name: string): Promise<void>;
}

/** S3 allows an object 2 KB of metadata in all. */
const LONGEST_METADATA = 1500;

/**
 * A clean document is its clean record, and a quarantined one is the original. One that an earlier run sent the
 * other way is taken from there, once it is in its new place. A blocked batch changes nothing in `clean/`.
 */
export async function routeDocuments(shelf: Shelf, disk: Disk, documents: Member[], outputs: Outputs, report: Report) {
  const isSetAside = new Uint8Array(documents.length);
  for (const rows of quarantinedIn(disk, outputs.quarantine.file, report)) {
    await eachAtOnce(rows, async ({ row, reasons, details }) => {
      const { name, path } = documents[row];
      isSetAside[row] = 1;
      const attached = { name, dataset: report.dataset, run: report.id, at: report.at, reasons, details };
      const metadata = {
        "rowgate-run": report.id,
        "rowgate-reasons": encodeURI(reasons.join(";")).slice(0, LONGEST_METADATA),
      };
      await shelf.put(`quarantine/${name}${REASONS_ENDING}`, jsonFileOf(attached));
      await shelf.put(`quarantine/${name}`, readFileSync(path), metadata);
      if (outputs.clean) await shelf.remove(`clean/${name}`);
    });
  }
  if (!outputs.clean) return;
  const { file } = outputs.clean;
  const names = documents.filter((_, row) => !isSetAside[row]).map(({ name }) => name);
  let next = 0;
  for (const records of recordsOf(disk, file, layOutLines(fstatSync(file).size))) {
    const some = records.map(({ cells }) => ({ name: names[next++], text: Buffer.from(`${cells}\n`) }));
    await eachAtOnce(some, async ({ name, text }) => {
      await shelf.put(`clean/${name}`, /\.gz$/i.test(name) ? gzipSync(text) : text, { "rowgate-run": report.id });
      await shelf.remove(`quarantine/${name}`);
      await shelf.remove(`quarantine/${name}${REASONS_ENDING}`);
    });
  }
}
