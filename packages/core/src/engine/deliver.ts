import { closingOf, openingOf } from "../output/clean.ts";
import { QuarantineWriter } from "../output/quarantine.ts";
import type { Example } from "../report/schema.ts";
import { type Host, inOrder } from "./host.ts";
import { EXAMPLES_KEPT } from "./ledger.ts";
import { type Read, totalOf } from "./read.ts";

/** Wording this many takes about as long as a thread takes to warm up to it. */
const FEW_ROWS = 100_000;

/** Empty files of the disk. A blocked batch has no `clean`, and a dry run has neither. */
export interface Files {
  clean?: number;
  quarantine?: number;
}

/** Writes each record to its file, and returns the first failures of each check, by id. */
export async function deliver(host: Host, read: Read, files: Files): Promise<Map<string, Example[]>> {
  const { plan, rows } = read;
  const examples = new Map<string, Example[]>();
  const header = new QuarantineWriter(plan);
  header.appendHeader();
  let written = 0;
  const appendToQuarantine = (bytes: Uint8Array) => {
    if (files.quarantine !== undefined) host.disk.write(files.quarantine, bytes, written);
    written += bytes.length;
  };
  appendToQuarantine(header.out.contents());

  const cleanStart = openClean(host, read, files);
  const exemplified = plan.checks.map(() => false);
  let done = 0;
  for await (const worded of inOrder<"word">(host, plan, wordings(host, read, files, cleanStart, exemplified))) {
    appendToQuarantine(worded.quarantine);
    for (const [check, found] of worded.examples) {
      const { id } = plan.checks[check];
      const kept = [...(examples.get(id) ?? []), ...found].slice(0, EXAMPLES_KEPT);
      examples.set(id, kept);
      exemplified[check] = kept.length === EXAMPLES_KEPT;
    }
    host.onProgress?.({ stage: "writing", share: ++done / read.segments.length, rows });
  }
  closeClean(host, read, files, cleanStart);
  return examples;
}

/** Writes what comes before the clean rows, and returns its size. */
function openClean({ disk }: Host, { plan }: Read, { clean }: Files): number {
  if (clean === undefined || !plan.output) return 0;
  const opening = openingOf(plan, plan.output);
  disk.write(clean, opening, 0);
  return opening.length;
}

function closeClean({ disk }: Host, read: Read, { clean }: Files, cleanStart: number): void {
  const { plan } = read;
  if (clean === undefined || !plan.output) return;
  const { bytes, overlap } = closingOf(plan.output, read.rows - totalOf(read, "setAside"));
  disk.write(clean, bytes, cleanStart + totalOf(read, "cleanBytes") - overlap);
}

/** Routes the segments, and gives the task of wording what is picked out of each. */
async function* wordings(host: Host, read: Read, files: Files, cleanStart: number, exemplified: boolean[]) {
  const { plan, segments } = read;
  const wantsQuarantine = files.quarantine !== undefined;
  const isLight = !wantsQuarantine || totalOf(read, "setAside") < FEW_ROWS;
  // Every segment's clean size is known by now, so each can be written in its place at any time.
  let position = cleanStart;
  const routings = segments.map(({ start, end, ledger, staged, copies, cleanBytes }) => {
    const clean = files.clean === undefined ? undefined : { file: files.clean, position };
    position += cleanBytes;
    return {
      name: "route",
      input: { segment: { start, end, ledger, staged, copies }, clean, wantsQuarantine },
    } as const;
  });
  let [index, firstRow, firstLine] = [0, 0, plan.layout.firstLine];
  for await (const picked of inOrder<"route">(host, plan, routings)) {
    yield { name: "word", input: { ...picked, firstRow, firstLine, wantsQuarantine, exemplified }, isLight } as const;
    firstRow += segments[index].rows;
    firstLine += segments[index++].lines;
  }
}
