import { counted, grouped } from "@rowgate/core";
import { type Grade, printScore, type Trial, type TrialBatch } from "@rowgate/grader";
import type { Colours } from "../../terminal/colours.ts";
import { aligned, paragraphs } from "../../terminal/layout.ts";
import { printable } from "../../terminal/printable.ts";
import { MARKS } from "../check/rules.ts";

const MOST_FEEDBACK = 10;

export function summarize(result: Grade | Trial, colours: Colours): string {
  const line = (...figures: string[]) => `  ${figures.join(colours.dim("  ·  "))}`;
  const head = [
    verdict(result, colours),
    line(`precision ${printScore(result.precision)}`, `recall ${printScore(result.recall)}`),
    line(
      `${grouped(result.true_positives)} caught`,
      `${grouped(result.false_negatives)} missed`,
      `${grouped(result.false_positives)} wrongly flagged`,
    ),
  ];
  if ("batches" in result) head.push(line(...spread(result)));
  const kinds = result.kinds.map(({ kind, caught, rows }) => [
    (caught === rows ? MARKS.pass : MARKS.block).symbol,
    kind,
    caught,
    "of",
    rows,
  ]);
  const paint = (mark: string) => (mark === MARKS.pass.symbol ? colours.green(mark) : colours.red(mark));
  return paragraphs([head, aligned(kinds, [paint, colours.bold], " "), feedback(result, colours)]);
}

function verdict({ passed, f1, min_f1 }: Grade | Trial, colours: Colours): string {
  const { symbol, colour } = passed ? MARKS.pass : MARKS.block;
  const reason = f1 < min_f1 ? `, below ${min_f1}` : passed ? "" : ", but the report makes a false claim";
  const words = `${symbol} ${passed ? "passed" : "failed"}: F1 ${printScore(f1, min_f1)}${reason}`;
  return colours.bold(colours[colour](words));
}

function spread({ batches, spread: { min, max }, min_f1, seconds }: Trial): string[] {
  const [low, high] = [min, max].map((f1) => printScore(f1, min_f1));
  return [
    counted(batches.length, "batch", "batches"),
    low === high ? `F1 ${low} on each` : `F1 from ${low} to ${high}`,
    `${(seconds / batches.length).toFixed(2)} s a batch`,
  ];
}

function feedback(result: Grade | Trial, { dim }: Colours): string[] {
  const lines = result.feedback.slice(0, MOST_FEEDBACK).map((sentence) => `  ${dim("→")} ${printable(sentence)}`);
  const unshown = result.feedback.length - lines.length;
  if (unshown > 0) lines.push(`  … and ${grouped(unshown)} more, which --json lists`);
  if (!("batches" in result) || lines.length === 0) return lines;
  const { seed } = result.batches[result.worst];
  return [
    dim(`  In the worst batch, which \`rowgate generate\` makes again with --seed ${printable(seed)}:`),
    ...lines,
  ];
}

export function describeBatch({ f1, seconds }: TrialBatch, index: number, { dim }: Colours): string {
  return dim(`  batch ${index + 1}: F1 ${printScore(f1)} in ${seconds.toFixed(2)} s\n`);
}
