import { closingOf, openingOf } from "../output/clean.ts";
import { QuarantineWriter } from "../output/quarantine.ts";
import type { Example } from "../report/schema.ts";
import { type Host, inOrder } from "./host.ts";
import { EXAMPLES_KEPT } from "./ledger.ts";
import { type Read, totalOf } from "./read.ts";
import type { Routing } from "./route.ts";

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
  const tasks = routingsOf(read, files, cleanStart).map((input) => ({ name: "route", input }) as const);
  let done = 0;
  for await (const routed of inOrder<"route">(host, plan, tasks)) {
    appendToQuarantine(routed.quarantine);
    for (const [check, found] of routed.examples) {
      const { id } = plan.checks[check];
      examples.set(id, [...(examples.get(id) ?? []), ...found].slice(0, EXAMPLES_KEPT));
    }
    done++;
    host.onProgress?.({ stage: "writing", share: done / tasks.length, rows });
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

/** Every segment's clean size is known by now, so each can be written in its place at any time. */
function routingsOf({ plan, segments }: Read, files: Files, cleanStart: number): Routing[] {
  const next = { row: 0, line: plan.layout.firstLine, position: cleanStart };
  return segments.map(({ start, end, ledger, staged, copies, rows, lines, cleanBytes }) => {
    const routing = {
      segment: { start, end, ledger, staged, copies },
      firstRow: next.row,
      firstLine: next.line,
      clean: files.clean === undefined ? undefined : { file: files.clean, position: next.position },
      wantsQuarantine: files.quarantine !== undefined,
    };
    next.row += rows;
    next.line += lines;
    next.position += cleanBytes;
    return routing;
  });
}
