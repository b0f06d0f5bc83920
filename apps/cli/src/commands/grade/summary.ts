import type { RemoteTrial } from "@rowgate/api/exercises";
import { counted, grouped, printScore } from "@rowgate/core";
import type { Grade, Trial, TrialBatch } from "@rowgate/grader";
import type { Colours } from "../../terminal/colours.ts";
import { aligned, paragraphs } from "../../terminal/layout.ts";
import { listing } from "../../terminal/listing.ts";
import { headline, MARKS, passOrFail } from "../../terminal/marks.ts";
import { printable } from "../../terminal/printable.ts";

const MOST_FEEDBACK = 10;
const MOST_RANKS = 10;

type Graded = Grade | Trial | RemoteTrial;

export function summarize(result: Graded, colours: Colours): string {
  const head = [verdict(result, colours), ...figures(result, colours)];
  if ("batches" in result) head.push(dotted(spread(result), colours));
  const ranks = "leaderboard" in result ? leaderboard(result, colours) : [];
  return paragraphs([head, kindLines(result, colours), feedback(result, colours), ranks]);
}

function dotted(parts: string[], { dim }: Colours): string {
  return `  ${parts.join(dim("  ·  "))}`;
}

export function figures(result: Omit<Grade, "claims">, colours: Colours): string[] {
  return [
    [`precision ${printScore(result.precision)}`, `recall ${printScore(result.recall)}`],
    [
      `${grouped(result.true_positives)} caught`,
      `${grouped(result.false_negatives)} missed`,
      `${grouped(result.false_positives)} wrongly flagged`,
    ],
  ].map((parts) => dotted(parts, colours));
}

export function kindLines({ kinds }: Pick<Grade, "kinds">, colours: Colours): string[] {
  const rows = kinds.map(({ kind, caught, rows }) => [passOrFail(caught === rows).symbol, kind, caught, "of", rows]);
  const paint = (mark: string) => (mark === MARKS.pass.symbol ? colours.green(mark) : colours.red(mark));
  return aligned(rows, [paint, colours.bold], " ");
}

function verdict({ passed, f1, min_f1 }: Graded, colours: Colours): string {
  const reason = f1 < min_f1 ? `, below ${min_f1}` : passed ? "" : ", but the report makes a false claim";
  return headline(
    passOrFail(passed),
    `${passed ? "passed" : "failed"}: F1 ${printScore(f1, min_f1)}${reason}`,
    colours,
  );
}

function spread({ batches, spread: { min, max }, min_f1, seconds }: Trial | RemoteTrial): string[] {
  const [low, high] = [min, max].map((f1) => printScore(f1, min_f1));
  return [
    counted(batches.length, "batch", "batches"),
    low === high ? `F1 ${low} on each` : `F1 from ${low} to ${high}`,
    `${(seconds / batches.length).toFixed(2)} s a batch`,
  ];
}

export function pointers(sentences: readonly string[], { dim }: Colours): string[] {
  const lines = sentences.slice(0, MOST_FEEDBACK).map((sentence) => `  ${dim("→")} ${printable(sentence)}`);
  const unshown = sentences.length - lines.length;
  return unshown > 0 ? [...lines, `  … and ${grouped(unshown)} more, which --json lists`] : lines;
}

function feedback(result: Graded, colours: Colours): string[] {
  const lines = pointers(result.feedback, colours);
  if (!("batches" in result) || lines.length === 0) return lines;
  if ("leaderboard" in result) return [colours.dim("  In the worst batch:"), ...lines];
  const { seed } = result.batches[result.worst];
  const flags = `--seed ${printable(seed)} --rows ${result.rows / result.batches.length}`;
  return [colours.dim(`  In the worst batch, which \`rowgate generate\` makes again with ${flags}:`), ...lines];
}

function leaderboard({ leaderboard }: RemoteTrial, colours: Colours): string[] {
  const rows = leaderboard.slice(0, MOST_RANKS).map(({ rank, name, mean_f1, attempts }) => ({
    rank,
    name,
    "mean F1": printScore(mean_f1),
    attempts,
  }));
  return listing(rows, colours);
}

export function describeBatch({ f1, seconds }: Omit<TrialBatch, "seed">, index: number, { dim }: Colours): string {
  return dim(`  batch ${index + 1}: F1 ${printScore(f1)} in ${seconds.toFixed(2)} s\n`);
}
