// A report in words, for the terminal and the dashboard alike.

import { code, counted, grouped, listed, quote } from "../wording.ts";
import type { CheckResult, Example, Publication, Report } from "./schema.ts";

const SEVERITY = { block: 0, quarantine: 1, warn: 2 };

const SEPARATORS = new Map([
  [";", "semicolons"],
  ["\t", "tabs"],
  ["|", "pipes"],
]);

const MOST_NAMES = 6;

export function describeVerdict({ status, rows }: Report, dryRun: boolean): string {
  const published = dryRun ? "would be published" : "published";
  return {
    passed: published,
    warned: `${published}, with warnings`,
    quarantined: `${published}, with ${counted(rows.quarantined, "row")} quarantined`,
    blocked: dryRun ? "would be blocked" : "blocked, and nothing was published",
  }[status];
}

/** A rule that could not run never passes. */
export function isBroken({ outcome }: CheckResult): boolean {
  return outcome === "failed" || outcome === "error";
}

/** The rules that did not pass, worst first. */
export function failuresOf(checks: readonly CheckResult[]): CheckResult[] {
  return checks.filter(isBroken).sort(worstFirst);
}

/** A rule that could not run is usually the effect of one that failed, so it follows them. */
function worstFirst(a: CheckResult, b: CheckResult): number {
  return (
    Number(a.outcome === "error") - Number(b.outcome === "error") ||
    SEVERITY[a.on_fail] - SEVERITY[b.on_fail] ||
    b.failed_rows - a.failed_rows
  );
}

export function describeEffect({ outcome, on_fail, failed_rows }: CheckResult): string {
  if (outcome === "error") return "could not run";
  const rows = counted(failed_rows, "row");
  if (on_fail === "quarantine") return `quarantines ${rows}`;
  if (on_fail === "warn") return failed_rows > 0 ? `warns of ${rows}` : "warns";
  return failed_rows > 0 ? `blocks the batch, for ${rows}` : "blocks the batch";
}

/** Rows that have no order have no line. */
export function describeExample({ line, message }: Example): string {
  return line === undefined ? message : `line ${line}: ${message}`;
}

export function tally(checks: readonly CheckResult[]): string {
  const words = { passed: "passed", failed: "failed", error: "could not run", skipped: "skipped" };
  const counts = Object.entries(words)
    .map(([outcome, word]) => ({ word, count: checks.filter((check) => check.outcome === outcome).length }))
    .filter(({ count }) => count > 0);
  return `${counted(checks.length, "rule")}: ${counts.map(({ word, count }) => `${grouped(count)} ${word}`).join(", ")}`;
}

/** How the source was read, where that was not plain. Each note follows the word "Read". */
export function describeReading({ source }: Report): string[] {
  const { delimiter, encoding, matched, spellings } = source;
  const usualDelimiter = source.format === "tsv" ? "\t" : ",";
  const notes = [];

  if (source.sheet !== undefined) notes.push(`from the sheet ${quote(source.sheet)}`);
  if (source.files !== undefined) notes.push(`from ${counted(source.files, "file")}`);
  if (source.skipped_files) notes.push(`skipping ${counted(source.skipped_files, "file")} of another kind`);
  if (!/^utf-?8$/i.test(encoding)) notes.push(`as ${encoding}`);
  if (delimiter !== undefined && delimiter !== usualDelimiter && source.columns.length !== 1) {
    notes.push(`with ${SEPARATORS.get(delimiter) ?? quote(delimiter)} between fields`);
  }
  if (source.title_lines > 0) notes.push(`skipping ${counted(source.title_lines, "line")} above the header`);
  if (source.blank_lines > 0) notes.push(`skipping ${counted(source.blank_lines, "blank line")}`);
  if (source.multiline_records > 0) {
    notes.push(`with ${counted(source.multiline_records, "record that spans", "records that span")} lines`);
  }
  if (matched.length > 0) notes.push(few(matched.map(({ column, header }) => `${quote(header)} as ${code(column)}`)));
  for (const format of new Set(spellings.map((spelling) => spelling.format))) {
    const columns = spellings.filter((spelling) => spelling.format === format).map(({ column }) => code(column));
    notes.push(`${few(columns)} in the spelling ${format}`);
  }
  return notes;
}

/** What `--publish` did, and what its audit found equal. */
export function describePublication(publication: Publication): string[] {
  const { target, mode, partition, written, replaced, quarantined, audit } = publication;
  if (!audit) return [`${target} has this batch from run ${publication.already_published_by}, and is unchanged`];
  const effects = [
    `${counted(written, "row")} by ${mode}${partition === undefined ? "" : ` of ${code(partition)}`}`,
    ...(replaced > 0 ? [`in place of ${grouped(replaced)}`] : []),
    ...(quarantined > 0 ? [`and ${grouped(quarantined)} to its quarantine table`] : []),
  ];
  const compared = [
    counted(audit.rows.target, "row"),
    ...(audit.keys ? [counted(audit.keys.matched, "key")] : []),
    ...audit.sums.map(({ column, target }) => `sum(${column}) = ${target}`),
  ];
  return [`${target}: ${effects.join(", ")}`, `read back and reconciled: ${few(compared)}`];
}

function few(items: string[]): string {
  return listed(items, "and", MOST_NAMES);
}
