import { type CheckResult, grouped } from "@rowgate/core";
import { describeEffect, describeExample, failuresOf, tally } from "@rowgate/core/report-words";
import type { Colours } from "../../terminal/colours.ts";
import { MARKS } from "../../terminal/marks.ts";
import { printable } from "../../terminal/printable.ts";

const MOST_FAILURES = 20;

/** The rules that did not pass, worst first, and then a tally of all. Each list of lines is a paragraph. */
export function describeRules(checks: readonly CheckResult[], colours: Colours): string[][] {
  const failures = failuresOf(checks);
  const lines = failures.slice(0, MOST_FAILURES).flatMap((check) => describeFailure(check, colours));
  const unshown = failures.length - MOST_FAILURES;
  if (unshown > 0) lines.push(`  … and ${grouped(unshown)} more, which the report lists`);
  return [lines, [`  ${tally(checks)}`]];
}

function describeFailure(check: CheckResult, colours: Colours): string[] {
  const { bold, dim } = colours;
  const { symbol, colour } = MARKS[check.on_fail];
  const [example] = check.examples;
  const details = [
    check.description && printable(check.description),
    (example?.line === undefined ? "" : `${dim(`line ${example.line}:`)} `) + printable((example ?? check).message),
    check.hint && dim(printable(check.hint)),
  ];
  return [
    `  ${colours[colour](symbol)} ${bold(printable(check.id))}  ${colours[colour](describeEffect(check))}`,
    ...details.filter(Boolean).map((detail) => `      ${detail}`),
  ];
}

/** All that the report says of a failure, a line each. */
export function detailsOf({ description, message, examples, hint }: CheckResult): string[] {
  const lines = [description, message, ...examples.map(describeExample), hint];
  return lines.filter((line) => line !== undefined);
}
