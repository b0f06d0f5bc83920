import type { Problem } from "@rowgate/core";
import type { Grade } from "../grade.ts";
import { LIMITS } from "../sandbox/limits.ts";
import { countsOf, scoreOf } from "../score.ts";
import { type Assignment, barOf } from "./model.ts";

/** How many fresh batches, histories or sets of days a submitted source runs on. */
export const ROUNDS = 3;

/** A row that was judged wrongly. */
export interface Mistake {
  row: number;
  mistake: "missed" | "wrongly_flagged";
  /** What is wrong with it, or why it is clean. */
  why: string;
  /** Where to look. */
  columns: string[];
  /** Its values as text. */
  record: Record<string, string>;
  /** Those that the validator gave. */
  reasons: string[];
}

/** How one day went, where whole days are judged. */
export interface DayReview {
  story: string;
  expected: string;
  got: string;
  right: boolean;
}

/** It holds no seed. The counts are of all the batches together; `feedback` and `mistakes` are of the worst. */
export interface Result extends Omit<Grade, "claims"> {
  batches: number;
  /** The ideas that were missed. */
  ideas: string[];
  mistakes: Mistake[];
  days: DayReview[];
  /** What the code printed. */
  output: string;
  /** Why it could not run, or was stopped. */
  errors: { message: string; hint?: string; line?: number }[];
}

const NOTHING = { kinds: [], feedback: [], ideas: [], mistakes: [], days: [], output: "", errors: [] };

export function stopped({ task }: Assignment, problems: readonly Problem[]): Result {
  const none = scoreOf({ true_positives: 0, false_positives: 0, false_negatives: 0, true_negatives: 0 });
  const errors = problems.map(({ message, hint, place }) => ({
    message: message.length > LIMITS.errorCharacters ? `${message.slice(0, LIMITS.errorCharacters)}…` : message,
    hint,
    line: place?.line,
  }));
  const score = { ...none, precision: 0, recall: 0, f1: 0 };
  return { passed: false, min_f1: barOf(task), ...score, batches: 0, ...NOTHING, errors };
}

export interface JudgedDay extends DayReview {
  /** Something is wrong on this day. */
  bad: boolean;
  /** What to say if it went wrong. */
  ideas: string[];
}

/** A bad day counts as caught only if it was handled exactly right. Each day is shown once, at its worst. */
export function resultOfDays(rounds: readonly JudgedDay[][]): Result {
  const all = rounds.flat();
  const flagged = Uint8Array.from(all, ({ bad, right }) => Number(bad === right));
  const score = scoreOf(
    countsOf(
      flagged,
      Uint8Array.from(all, ({ bad }) => Number(bad)),
    ),
  );
  const shown = rounds[0].map((day, i) => rounds.map((round) => round[i]).find(({ right }) => !right) ?? day);
  const wrong = shown.filter(({ right }) => !right);
  return {
    passed: wrong.length === 0,
    min_f1: 1,
    ...score,
    batches: rounds.length,
    ...NOTHING,
    ideas: [...new Set(wrong.flatMap(({ ideas }) => ideas))],
    days: shown.map(({ story, expected, got, right }) => ({ story, expected, got, right })),
  };
}
