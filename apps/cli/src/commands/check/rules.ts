import { type CheckResult, counted, grouped } from "@rowgate/core";
import type { Colours } from "../../terminal/colours.ts";
import { printable } from "../../terminal/printable.ts";

/** Each has its own symbol, so that nothing is told by colour alone. */
export const MARKS = {
  block: { symbol: "✖", colour: "red" },
  quarantine: { symbol: "●", colour: "yellow" },
  warn: { symbol: "▲", colour: "cyan" },
  pass: { symbol: "✔", colour: "green" },
} as const;

const SEVERITY = { block: 0, quarantine: 1, warn: 2 };
const MOST_FAILURES = 20;

/** The rules that did not pass, worst first, and then a tally of all. Each list of lines is a paragraph. */
export function describeRules(checks: readonly CheckResult[], colours: Colours): string[][] {
  const failures = checks.filter(({ outcome }) => outcome === "failed" || outcome === "error").sort(worstFirst);
  const lines = failures.slice(0, MOST_FAILURES).flatMap((check) => describeFailure(check, colours));
  const unshown = failures.length - MOST_FAILURES;
  if (unshown > 0) lines.push(`  … and ${grouped(unshown)} more, which the report lists`);
  return [lines, [`  ${tally(checks)}`]];
}

/** A rule that could not run is usually the effect of one that failed, so it follows them. */
function worstFirst(a: CheckResult, b: CheckResult): number {
  return (
    Number(a.outcome === "error") - Number(b.outcome === "error") ||
    SEVERITY[a.on_fail] - SEVERITY[b.on_fail] ||
    b.failed_rows - a.failed_rows
  );
}

function describeFailure(check: CheckResult, colours: Colours): string[] {
  const { bold, dim } = colours;
  const { symbol, colour } = MARKS[check.on_fail];
  const [example] = check.examples;
  const details = [
    check.description && printable(check.description),
    example ? `${dim(`line ${example.line}:`)} ${printable(example.message)}` : printable(check.message),
    check.hint && dim(printable(check.hint)),
  ];
  return [
    `  ${colours[colour](symbol)} ${bold(printable(check.id))}  ${colours[colour](effect(check))}`,
    ...details.filter(Boolean).map((detail) => `      ${detail}`),
  ];
}

function effect({ outcome, on_fail, failed_rows }: CheckResult): string {
  if (outcome === "error") return "could not run";
  const rows = counted(failed_rows, "row");
  if (on_fail === "quarantine") return `quarantines ${rows}`;
  if (on_fail === "warn") return failed_rows > 0 ? `warns of ${rows}` : "warns";
  return failed_rows > 0 ? `blocks the batch, for ${rows}` : "blocks the batch";
}

function tally(checks: readonly CheckResult[]): string {
  const words = { passed: "passed", failed: "failed", error: "could not run", skipped: "skipped" };
  const counts = Object.entries(words)
    .map(([outcome, word]) => ({ word, count: checks.filter((check) => check.outcome === outcome).length }))
    .filter(({ count }) => count > 0);
  return `${counted(checks.length, "rule")}: ${counts.map(({ word, count }) => `${grouped(count)} ${word}`).join(", ")}`;
}
