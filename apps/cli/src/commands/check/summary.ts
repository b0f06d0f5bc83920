// What a person reads after a run. The most urgent comes first, and a part with nothing to say is left out.

import { dirname, isAbsolute, relative } from "node:path";
import { grouped, type Report } from "@rowgate/core";
import { describePublication, describeReading, describeVerdict } from "@rowgate/core/report-words";
import type { Colours } from "../../terminal/colours.ts";
import { aligned, paragraphs } from "../../terminal/layout.ts";
import { printable } from "../../terminal/printable.ts";
import { describeFindings } from "./findings.ts";
import { describeRules, MARKS } from "./rules.ts";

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
  const marks = { passed: MARKS.pass, warned: MARKS.warn, quarantined: MARKS.quarantine, blocked: MARKS.block };
  const { symbol, colour } = marks[report.status];
  const subject = `${printable(report.dataset)}${report.repair ? " (repair)" : ""}`;
  return colours.bold(colours[colour](`${symbol} ${subject}: ${describeVerdict(report, dryRun)}`));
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

export type Labelled = [label: string, text: string];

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

/** A path inside the current folder is shown from there. */
export function nearby(path: string): string {
  const short = isAbsolute(path) ? relative(".", path) : path;
  return short.startsWith("..") ? path : short;
}

/** Two columns, in which a label is not repeated. */
export function labelled(lines: readonly Labelled[], { dim }: Colours): string[] {
  const rows = lines.map(([label, text], index) => [label === lines[index - 1]?.[0] ? "" : label, text]);
  return aligned(rows, [dim]);
}
