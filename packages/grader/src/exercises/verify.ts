// Proves that an exercise is fair: what is right passes on every seed, and what is wrong never does.

import { code } from "@rowgate/core";
import type { Examiner } from "./examiner/examiner.ts";
import { type Exercise, isFlagging, type Submission, type Task } from "./model.ts";
import type { Result } from "./result.ts";
import { recordsOf } from "./rows/paper.ts";
import { sampleOf } from "./sample.ts";

export interface Verification {
  slug: string;
  sound: boolean;
  entries: { name: string; should: "pass" | "fail"; f1: { min: number; max: number }; fault?: string }[];
}

type Entry = Submission & { name: string; should: "pass" | "fail" };

/** "Flag everything" and "flag nothing", in the terms of the task. */
async function extremesOf(task: Task): Promise<[everything: Submission, nothing: Submission]> {
  if (isFlagging(task)) {
    const returning = (reasons: string): Submission => ({ kind: "code", source: `const validate = () => ${reasons};` });
    return [returning('["bad"]'), returning("[]")];
  }
  if (task.type === "pipeline") {
    const into = (steps: string): Submission => ({ kind: "pipeline", source: `extract.rows: ${steps}` });
    return [into("[quarantine, alert]"), into("[publish]")];
  }
  const [{ content }] = await sampleOf(task);
  const [column] = Object.keys(recordsOf({ format: "csv", batch: content })[0]);
  const withChecks = (...checks: object[]): Submission => ({
    kind: "contract",
    source: JSON.stringify({ dataset: "any", columns: { [column]: {} }, checks }),
  });
  return [withChecks({ name: "never", metric: "row_count", max: 0 }), withChecks()];
}

/** A near miss that is named for a lesson must bring that lesson up. */
function faultIn({ task }: Exercise, { name, should }: Entry, result: Result): string | undefined {
  const [error] = result.errors;
  if (error) return `it cannot run: ${error.message}${error.line ? ` (line ${error.line})` : ""}`;
  if (should === "pass") return result.passed ? undefined : `it fails: ${result.feedback[0] ?? result.ideas[0]}`;
  if (result.passed) return "it passes";
  const lesson = isFlagging(task)
    ? Object.entries(task.lessons).find(([kind]) => name === `near miss ${kind}`)
    : undefined;
  return lesson && !result.ideas.includes(lesson[1]) ? `it fails, but not for ${code(lesson[0])}` : undefined;
}

export async function verifyExercise(exercise: Exercise, examiner: Examiner, seeds: number): Promise<Verification> {
  const [everything, nothing] = await extremesOf(exercise.task);
  const wrong = [
    { ...exercise.starter, name: "starter" },
    ...exercise.nearMisses.map((miss) => ({ ...miss, name: `near miss ${miss.name}` })),
    { ...everything, name: "flag everything" },
    { ...nothing, name: "flag nothing" },
  ];
  const all: Entry[] = [
    { ...exercise.solution, name: "solution", should: "pass" },
    ...wrong.map((entry): Entry => ({ ...entry, should: "fail" })),
  ];
  const entries = await Promise.all(
    all.map(async (entry) => {
      const marking = Array.from({ length: seeds }, (_, i) => examiner.mark(exercise, entry, { seed: `verify-${i}` }));
      const results = await Promise.all(marking);
      const scores = results.map(({ f1 }) => f1);
      const fault = results.map((result) => faultIn(exercise, entry, result)).find(Boolean);
      return {
        name: entry.name,
        should: entry.should,
        f1: { min: Math.min(...scores), max: Math.max(...scores) },
        fault,
      };
    }),
  );
  return { slug: exercise.slug, sound: entries.every(({ fault }) => fault === undefined), entries };
}
