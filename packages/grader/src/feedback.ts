// Says why a score is what it is, in words that lead to the fix.

import { code, counted, grouped, listed } from "@rowgate/core";
import type { Truth } from "@rowgate/datagen";
import { EXAMPLES, type KindTally } from "./kinds.ts";
import type { Score } from "./score.ts";

export interface Attempt {
  /** 1 for each flagged row. */
  flagged: Uint8Array;
  score: Score;
  kinds: readonly KindTally[];
  truth: Truth;
}

const SHIFTS: [shift: number, advice: string][] = [
  [-1, "The rows are off by one: each is 1 too high. The first record is row 0, and the header is not counted."],
  [-2, "The rows are off by two, as line numbers would be. The first record is row 0, and the header is not counted."],
  [1, "The rows are off by one: each is 1 too low. Only a header is skipped, and the first record is row 0."],
];

/** Fewer rows than this could line up by chance. */
const LEAST_EVIDENCE = 3;

/** A slip that explains the whole score, beside which the single rows would mislead. */
function slip({ flagged, score, truth: { defects } }: Attempt): string | undefined {
  if (score.flagged === score.rows && score.false_positives > 0) {
    return `Every row was flagged, and ${grouped(score.false_positives)} are clean. List only the bad ones.`;
  }
  if (score.false_positives > 9 * score.true_negatives && score.recall < 0.5) {
    return "These are the clean rows. List the bad ones instead.";
  }
  if (score.flagged === 2 && flagged[0] && flagged[1] && score.false_positives > 0 && score.false_negatives > 0) {
    return "Only rows 0 and 1 were flagged, as when each row is marked with a 0 or a 1. List the bad rows' indexes instead.";
  }
  if (score.precision >= 0.5 || score.flagged >= 2 * score.bad) return undefined;
  return SHIFTS.find(([shift]) => {
    const caught = new Set(defects.filter(({ row }) => flagged[row - shift]).map(({ row }) => row)).size;
    return caught >= LEAST_EVIDENCE && caught > score.flagged / 2 && caught > 2 * score.true_positives;
  })?.[1];
}

function rowList(examples: readonly number[], count: number): string {
  const more = count > examples.length ? [`${grouped(count - examples.length)} more`] : [];
  return `${count === 1 ? "row" : "rows"} ${listed([...examples.map(String), ...more])}`;
}

function missedKind({ kind, description, copies, rows, caught, missed }: KindTally): string {
  const count = rows - caught;
  const share = caught === 0 && rows > 1 ? `all ${grouped(rows)}` : `${grouped(count)} of ${grouped(rows)}`;
  const sentence = `Missed ${share} of ${code(kind)}${description ? `: ${description}` : ""} (${rowList(missed, count)}).`;
  const bothAreBad = copies ? copies === "both" : kind === "duplicate";
  if (!bothAreBad || 2 * caught !== rows) return sentence;
  return `${sentence} That is half, as when only one copy of each duplicate is flagged. Flag every copy: in pandas, \`keep=False\`.`;
}

/** Decoys are named, since each shows a rule that is too strict. */
function falseAlarms({ flagged, score, truth: { defects, decoys = [] } }: Attempt): string[] {
  if (score.false_positives === 0) return [];
  const unexplained = flagged.slice();
  for (const { row } of defects) unexplained[row] = 0;
  let left = score.false_positives;
  const sentences: string[] = [];
  for (const { description, rows } of decoys) {
    const taken = rows.filter((row) => unexplained[row]).sort((a, b) => a - b);
    // A validator that flags at random hits a few decoys too.
    if (taken.length === 0 || taken.length / rows.length < (2 * left) / (score.rows - score.bad)) continue;
    for (const row of taken) unexplained[row] = 0;
    left -= taken.length;
    const examples = rowList(taken.slice(0, EXAMPLES), taken.length);
    sentences.push(`Flagged ${counted(taken.length, "clean row")}: ${description} (${examples}).`);
  }
  if (left === 0) return sentences;
  const examples = [unexplained.indexOf(1)];
  while (examples.length < Math.min(left, EXAMPLES)) examples.push(unexplained.indexOf(1, Math.max(...examples) + 1));
  const others = counted(left, sentences.length > 0 ? "other clean row" : "clean row");
  const hint = left === 1 && examples[0] === 0 ? " If that 0 is a header, as pandas writes one, name it `row`." : "";
  return [...sentences, `Flagged ${others} (${rowList(examples, left)}).${hint}`];
}

/** The costliest miss comes first. A perfect score gets none. */
export function feedbackOn(attempt: Attempt): string[] {
  const cause = slip(attempt);
  if (cause) return [cause];
  const missed = attempt.kinds
    .filter(({ rows, caught }) => caught < rows)
    .sort((a, b) => b.rows - b.caught - (a.rows - a.caught));
  return [...missed.map(missedKind), ...falseAlarms(attempt)];
}
