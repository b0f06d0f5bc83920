import { type Problem, RowgateError } from "@rowgate/core";

/** Of one submission, over all its batches. */
export const LIMITS = {
  sourceCharacters: 65_536,
  seconds: 3,
  /** Some loops inside QuickJS never look at the clock, nor does a contract, so their process is killed after this long. */
  processSeconds: 8,
  mebibytes: 64,
  /** QuickJS should reach the end of its own stack before Node does, as only its error has a line. */
  stackBytes: 2 ** 18,
  outputCharacters: 8000,
  /** An error may quote a value of any size. */
  errorCharacters: 1000,
};

/** DuckDB's cap on memory is soft and an interrupt can be missed, so the limits of the process stand behind these. */
export const QUERY_LIMITS = { threads: 1, mebibytes: 128 };

export const QUERY_HINT = "Look for a join that lacks its condition, or a recursion that never ends.";

export const TOO_SLOW: Problem = {
  message: "it took too long, and was stopped",
  hint: "Look for a loop that never ends, or for work that is done again for every record.",
};

export const TOO_LARGE: Problem = {
  message: "it used too much memory, and was stopped",
  hint: "Look for a list or a text that keeps growing.",
};

export const TOO_DEEP: Problem = {
  message: "a function kept calling itself, and was stopped",
  hint: "A function that calls itself needs a case in which it returns without doing so.",
};

/** What stack traces and messages call the submitted code. */
export const CODE_FILE = "validate.js";

export function atLine(problem: Problem, line: number | undefined): RowgateError {
  return new RowgateError({ ...problem, place: line === undefined ? undefined : { file: CODE_FILE, line } });
}
