// What a person reads after a run. The most urgent comes first, and a part with nothing to say is left out.

import { dirname } from "node:path";
import { grouped, type Report } from "@rowgate/core";
import { describePublication, describeReading, describeVerdict } from "@rowgate/core/report-words";
import type { Colours } from "../../terminal/colours.ts";
import { type Labelled, labelled, nearby, paragraphs } from "../../terminal/layout.ts";
import { headline, RUN_MARKS } from "../../terminal/marks.ts";
import { describeFindings } from "./findings.ts";
import { describeRules } from "./rules.ts";

interface Run {
  report: Report;
  /** A dry run has none. */
  files?: { clean?: string; quarantine: string; report: string; routed?: true };
}

export function summarize(run: Run, colours: Colours): string {
  return describeRun(run.report, outputs(run), colours, { dryRun: !run.files });
}

/** A report, and then `facts` about its run. */
export function describeRun(report: Report, facts: Labelled[], colours: Colours, { dryRun = false } = {}): string {
  return paragraphs([
    [verdict(report, dryRun, colours), counts(report, colours)],
    ...describeRules(report.checks, colours),
    describeFindings(report, colours),
    labelled(
      [...describeReading(report).map((note): Labelled => ["Read", note]), ...published(report), ...facts],
      colours,
    ),
  ]);
}

function verdict(report: Report, dryRun: boolean, colours: Colours): string {
  const subject = `${report.dataset}${report.repair ? " (repair)" : ""}`;
  return headline(RUN_MARKS[report.status], `${subject}: ${describeVerdict(report, dryRun)}`, colours);
}

function counts({ rows }: Report, { bold, dim }: Colours): string {
  const share = rows.received > 0 ? ` (${rows.valid_percentage}%)` : "";
  const figures = [
    `${bold(grouped(rows.received))} received`,
    `${bold(grouped(rows.clean))} clean${share}`,
    `${bold(grouped(rows.quarantined))} quarantined`,
  ];
  return `  ${figures.join(dim("  ·  "))}`;
}

function published({ publication }: Report): Labelled[] {
  return (publication ? describePublication(publication) : []).map((note) => ["Table", note]);
}

function outputs({ report, files }: Run): Labelled[] {
  if (!files) return [["Dry run", "nothing was written"]];
  const lines: Labelled[] = [];
  if (files.routed) lines.push(["Routed", `to clean/ and quarantine/ in ${nearby(dirname(files.report))}`]);
  if (files.clean) lines.push(["Clean", nearby(files.clean)]);
  if (report.earlier_clean)
    lines.push(["Clean", `${nearby(report.earlier_clean)} is from an earlier run, left in place`]);
  return [...lines, ["Quarantine", nearby(files.quarantine)], ["Report", nearby(files.report)]];
}
