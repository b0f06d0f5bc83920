// What a person reads after a run. The most urgent comes first, and a part with nothing to say is left out.

import { isAbsolute, relative } from "node:path";
import { counted, grouped, type Report } from "@rowgate/core";
import type { Colours } from "../../terminal/colours.ts";
import { aligned, paragraphs } from "../../terminal/layout.ts";
import { printable } from "../../terminal/printable.ts";
import { describeReading } from "./reading.ts";
import { describeRules, MARKS } from "./rules.ts";

interface Run {
  report: Report;
  /** A dry run has none. */
  files?: { clean?: string; quarantine: string; report: string };
}

export function summarize(run: Run, colours: Colours): string {
  const { report } = run;
  const parts = [
    [verdict(run, colours), counts(report, colours)],
    ...describeRules(report.checks, colours),
    labelled([...describeReading(report).map((note): Labelled => ["Read", note]), ...outputs(run)], colours),
  ];
  return paragraphs(parts);
}

function verdict({ report, files }: Run, colours: Colours): string {
  const published = files ? "published" : "would be published";
  const verdicts = {
    passed: [MARKS.pass, published],
    warned: [MARKS.warn, `${published}, with warnings`],
    quarantined: [MARKS.quarantine, `${published}, with ${counted(report.rows.quarantined, "row")} quarantined`],
    blocked: [MARKS.block, files ? "blocked, and nothing was published" : "would be blocked"],
  } as const;
  const [{ symbol, colour }, words] = verdicts[report.status];
  const subject = `${printable(report.dataset)}${report.repair ? " (repair)" : ""}`;
  return colours.bold(colours[colour](`${symbol} ${subject}: ${words}`));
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

type Labelled = [label: string, text: string];

function outputs({ report, files }: Run): Labelled[] {
  if (!files) return [["Dry run", "nothing was written"]];
  const lines: Labelled[] = [];
  if (files.clean) lines.push(["Clean", nearby(files.clean)]);
  if (report.earlier_clean)
    lines.push(["Clean", `${nearby(report.earlier_clean)} is from an earlier run, left in place`]);
  return [...lines, ["Quarantine", nearby(files.quarantine)], ["Report", nearby(files.report)]];
}

/** A path inside the current folder is shown from there. */
function nearby(path: string): string {
  const short = isAbsolute(path) ? relative(".", path) : path;
  return short.startsWith("..") ? path : short;
}

/** Two columns, in which a label is not repeated. */
function labelled(lines: readonly Labelled[], { dim }: Colours): string[] {
  const rows = lines.map(([label, text], index) => [label === lines[index - 1]?.[0] ? "" : label, text]);
  return aligned(rows, [dim]);
}
