// Marks one submission on the calling thread, which a bad one can hang: see `Examiner`.

import { parseContract, RowgateError } from "@rowgate/core";
import { Output } from "../sandbox/output.ts";
import { type Job, SOURCE_FILES, type Submission, type Task } from "./model.ts";
import { parseDesign } from "./pipeline/design.ts";
import { reviewDesign } from "./pipeline/review.ts";
import { type Result, ROUNDS, stopped } from "./result.ts";
import { markRows } from "./rows/mark.ts";
import { markVerdicts } from "./verdicts.ts";

async function run(task: Task, submission: Submission, seeds: string[], output: Output): Promise<Result> {
  switch (task.type) {
    case "rows":
    case "history":
      return markRows(task, submission, seeds, output);
    case "verdicts":
      return markVerdicts(task, parseContract(submission.source, SOURCE_FILES.contract), seeds);
    case "pipeline":
      return reviewDesign(task, parseDesign(submission.source), seeds);
  }
}

/** A submission that cannot run has a result too, which says why. */
export async function mark({ assignment, submission, seed }: Job): Promise<Result> {
  const seeds = Array.from({ length: ROUNDS }, (_, round) => `${seed}-${round + 1}`);
  const output = new Output();
  try {
    const result = await run(assignment.task, submission, seeds, output);
    const unnamed = !result.passed && result.ideas.length === 0 && assignment.idea;
    return { ...result, ideas: unnamed ? [unnamed] : result.ideas, output: String(output) };
  } catch (error) {
    if (!(error instanceof RowgateError)) throw error;
    return { ...stopped(assignment, error.problems), output: String(output) };
  }
}
