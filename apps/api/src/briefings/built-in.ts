// The briefing that needs no model.

import { type CheckResult, code, counted, grouped, listed, type Report } from "@rowgate/core";
import type { Finding } from "@rowgate/core/monitors";
import { describeVerdict, failuresOf } from "@rowgate/core/report-words";
import type { RunDetail } from "../runs/schema.ts";
import { gravestFirst } from "./findings.ts";
import type { Bullets } from "./schema.ts";

const MOST_NAMED = 3;

export function builtInBullets(run: Pick<RunDetail, "dataset" | "report" | "error" | "previous">): Bullets {
  const { dataset, report, error, previous } = run;
  if (report) return { happened: happened(report), changed: changed(report, previous === null), to_do: toDo(report) };
  return {
    happened: `${code(dataset)} could not be checked, and nothing was published. ${sentence(error ?? "")}`,
    changed: "The batch was not measured, so nothing is known of it.",
    to_do: "Remove that cause, and run the check again.",
  };
}

function happened(report: Report): string {
  const { dataset, repair, rows, checks, published } = report;
  const failures = failuresOf(checks);
  const subject = `${repair ? "A repair" : "A batch"} of ${code(dataset)} with ${counted(rows.received, "row")}`;
  const verdict = published || report.status === "blocked" ? "was " : "";
  const ofBatch = failures.filter(({ outcome, failed_rows }) => outcome === "failed" && failed_rows === 0);
  const ofRows = failures.filter(({ failed_rows }) => failed_rows > 0);
  const unrun = failures.filter(({ outcome }) => outcome === "error");
  return prose([
    `${subject} ${verdict}${describeVerdict(report, verdict === "")}.`,
    ...few(ofBatch.map(describeBatchFailure), "more rule about the batch failed", "more rules about the batch failed"),
    ofRows.length > 0 && `Rows failed ${listed(ofRows.map(describeRowFailure), "and", MOST_NAMED + 1)}.`,
    unrun.length > 0 && `${counted(unrun.length, "rule")} could not run.`,
    failures.length === 0 && "No rule failed.",
  ]);
}

/** A built-in rule's message says which it is, and a monitor's is a finding, which the next bullet has. */
function describeBatchFailure({ id, message }: CheckResult): string {
  if (id.startsWith("monitor.")) return `${code(id)} failed.`;
  return sentence(/^(schema|batch)\./.test(id) ? message : `${code(id)} failed: ${message}`);
}

function describeRowFailure({ id, failed_rows, on_fail }: CheckResult): string {
  const effect = { block: ", which blocks", warn: ", which only warns", quarantine: "" }[on_fail];
  return `${code(id)} (${grouped(failed_rows)}${effect})`;
}

function changed({ monitors, repair }: Report, isFirst: boolean): string {
  if (repair) return "A repair is not compared with earlier batches.";
  if (monitors?.length) {
    const messages = gravestFirst(monitors).map(({ message }) => message);
    return prose(few(messages, "more finding is in the report", "more findings are in the report"));
  }
  if (isFirst || !monitors) return "There is no earlier batch to compare it with.";
  return "No monitor found it unusual beside earlier batches.";
}

function toDo(report: Report): string {
  const { monitors = [], owner } = report;
  const [worst] = failuresOf(report.checks);
  const [finding] = gravestFirst(monitors);
  const steps = [worst && mend(worst, report), finding && !isRenameToBlame(worst, finding) && enquire(finding)];
  // What is unusual in a published batch has reached its readers, which is worse than rows that were held back.
  if (report.published) steps.reverse();
  return steps.some(Boolean) ? prose([...steps, owner && `The owner is ${owner}.`]) : "Nothing.";
}

function isRenameToBlame(failure: CheckResult | undefined, { change }: Finding): boolean {
  return failure?.id === "schema.missing_columns" && change?.kind === "renamed";
}

function mend(worst: CheckResult, { checks, rows, monitors = [] }: Report): string {
  const { id, on_fail, hint } = worst;
  if (on_fail === "warn") return `Find out why ${code(id)} warns. No row was held back for it.`;
  if (on_fail === "quarantine") {
    const quarantined = counted(rows.quarantined, "quarantined row");
    return prose([`Mend the ${quarantined}, starting with ${code(id)}, and check that file again.`, hint]);
  }
  const aliases = monitors.flatMap(({ change }) =>
    change?.kind === "renamed" ? `${code(change.column)} to the \`aliases\` of ${code(change.from)}` : [],
  );
  if (id === "schema.missing_columns" && aliases.length > 0)
    return `If the renaming is to stay, add ${listed(aliases, "and", MOST_NAMED + 1)}. Then check the batch again.`;
  const cause = (id === "batch.max_quarantined" && failuresOf(checks).find(({ failed_rows }) => failed_rows)) || worst;
  return prose([`Have the source put right what fails ${code(cause.id)}, and check the batch again.`, cause.hint]);
}

function enquire({ signal, column = "", observed, expected }: Finding): string {
  const question = {
    volume: observed < expected.low ? "part of the load is missing" : "rows were loaded twice",
    null_rate: `the way that ${code(column)} is filled has changed`,
    distribution: `the unit or the meaning of ${code(column)} has changed`,
    schema: `the change to ${code(column)} is meant`,
    freshness: "its schedule has changed",
  }[signal];
  return `Ask the source whether ${question}, and if all is well, mark the incident as expected.`;
}

function few(sentences: string[], one: string, many: string): string[] {
  const rest = sentences.length - MOST_NAMED;
  return rest > 0 ? [...sentences.slice(0, MOST_NAMED), `${counted(rest, one, many)}.`] : sentences;
}

function sentence(text: string): string {
  const line = text
    .trim()
    .replace(/(?<!\.)\s*\n\s*/g, ". ")
    .replace(/\s*\n\s*/g, " ");
  return line.replace(/^[a-z]+\b(?![._])/, (word) => word[0].toUpperCase() + word.slice(1)).replace(/\.?$/, ".");
}

function prose(sentences: (string | false | undefined)[]): string {
  return sentences.filter(Boolean).join(" ");
}
