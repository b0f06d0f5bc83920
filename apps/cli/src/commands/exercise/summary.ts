import type { Standing } from "@rowgate/api/exercises";
import { counted, describePlace, printScore } from "@rowgate/core";
import type { Result } from "@rowgate/grader/exercises";
import type { Colours } from "../../terminal/colours.ts";
import { paragraphs } from "../../terminal/layout.ts";
import { passOrFail, symbolOf } from "../../terminal/marks.ts";
import { printable } from "../../terminal/printable.ts";
import { figures, kindLines, pointers } from "../grade/summary.ts";

export function describeStanding({ status, attempts, saw_solution }: Standing): string {
  const words = { passed: "✔ passed", tried: counted(attempts, "attempt"), new: "" }[status];
  return [words, saw_solution ? "saw the solution" : ""].filter(Boolean).join(", ");
}

export function painted(isGood: boolean, words: string, colours: Colours): string {
  return `${symbolOf(passOrFail(isGood), colours)} ${words}`;
}

/** `file` is the one that was submitted. */
export function describeResult(result: Result, file: string, colours: Colours): string {
  const { bold, dim } = colours;
  const { passed, errors, days, ideas, output } = result;
  const lines = output.trimEnd().split("\n");
  const printed = output ? [dim("  It printed:"), ...lines.map((line) => `    ${printable(line)}`)] : [];
  if (errors.length > 0) {
    const problems = errors.flatMap(({ message, hint, line }) => [
      `  ${bold(printable(describePlace({ file, line })))}  ${printable(message)}`,
      ...(hint ? [`    ${dim(printable(hint))}`] : []),
    ]);
    return paragraphs([printed, [painted(false, bold("it could not run"), colours), ...problems]]);
  }
  const right = `${days.filter(({ right }) => right).length} of ${counted(days.length, "day")} went right`;
  const verdict = painted(
    passed,
    bold(`${passed ? "passed" : "not yet"}: ${days.length > 0 ? right : score(result)}`),
    colours,
  );
  return paragraphs([
    printed,
    [verdict, ...(days.length > 0 ? [] : figures(result, colours))],
    days.length > 0 ? days.flatMap((day) => dayLines(day, colours)) : kindLines(result, colours),
    ideas.map((idea) => `  ${bold("Missed idea:")} ${printable(idea)}`),
    result.feedback.length > 0 ? [dim("  In the worst batch:"), ...pointers(result.feedback, colours)] : [],
    mistakeLines(result, colours),
  ]);
}

function score({ f1, min_f1, batches }: Result): string {
  const shortfall = f1 < min_f1 ? `, and ${min_f1} is needed` : "";
  return `F1 ${printScore(f1, min_f1)} on ${counted(batches, "batch", "batches")}${shortfall}`;
}

function dayLines({ story, expected, got, right }: Result["days"][number], colours: Colours): string[] {
  const head = `  ${painted(right, printable(story), colours)}`;
  return right
    ? [head]
    : [
        head,
        `      ${colours.dim("wanted")}  ${printable(expected)}`,
        `      ${colours.dim("got")}     ${printable(got)}`,
      ];
}

/** One of each kind, since the batch itself is gone. */
function mistakeLines({ mistakes }: Result, { dim }: Colours): string[] {
  return mistakes
    .filter(({ why }, i) => why !== mistakes[i - 1]?.why)
    .flatMap(({ row, mistake, record }) => [
      dim(`  Row ${row} was ${mistake === "missed" ? "missed" : "flagged, and is clean"}:`),
      `    ${printable(JSON.stringify(record))}`,
    ]);
}
