import { randomUUID } from "node:crypto";
import { code, listed, suggest } from "@rowgate/core";
import {
  type Assignment,
  acceptedBy,
  type Examiner,
  type Exercise,
  type Result,
  type SampleFile,
  SCENARIO_ASSIGNMENTS,
  SOURCE_FILES,
  STEPS,
  type Submission,
  sampleOf,
} from "@rowgate/grader/exercises";
import { and, desc, eq, isNotNull } from "drizzle-orm";
import type { Database } from "../database/connection.ts";
import { attempts, reveals } from "../database/tables.ts";
import { Rejection } from "../rejection.ts";
import type { ExerciseSummary, Lesson, Standing } from "./schema.ts";
import { readStandings } from "./standings.ts";

/** Who a learner is when they give no name. */
export const ANONYMOUS = "anonymous";

const MOST_WAITING = 200;

/** The exercises that a workspace offers, and what learners do with them. */
export class Classroom {
  private readonly samples = new Map<string, Promise<SampleFile[]>>();
  /** The learner of each submission that is waiting or being marked. */
  private readonly waiting: string[] = [];

  constructor(
    private readonly db: Database,
    readonly exercises: readonly Exercise[],
    private readonly examiner: Examiner,
  ) {}

  exercise(slug: string): Exercise {
    const found = this.exercises.find((exercise) => exercise.slug === slug);
    if (found) return found;
    const slugs = this.exercises.map(({ slug }) => slug);
    const hint = suggest(slug, slugs) ?? `Use ${listed(slugs.map(code), "or")}.`;
    throw new Rejection(404, { message: `there is no exercise ${code(slug)}`, hint });
  }

  assignment(slug: string): Assignment {
    return SCENARIO_ASSIGNMENTS.find((scenario) => scenario.slug === slug) ?? this.exercise(slug);
  }

  list(learner: string): ExerciseSummary[] {
    const standings = readStandings(this.db, learner);
    return this.exercises.map((exercise) => summaryOf(exercise, standings.of(learner, exercise.slug)));
  }

  /** All that a learner needs, and nothing of the solution or the near misses. */
  async lesson(slug: string, learner: string): Promise<Lesson> {
    const exercise = this.exercise(slug);
    const { brief, hints, starter, task } = exercise;
    const sample = this.samples.get(slug) ?? sampleOf(task);
    this.samples.set(slug, sample);
    return {
      ...summaryOf(exercise, readStandings(this.db, learner).of(learner, slug)),
      ...{ brief, hints, starter, accepts: acceptedBy(task), latest: this.latest(slug, learner) },
      sample: await sample,
      steps: task.type === "pipeline" ? STEPS.map((step) => ({ ...step, outputs: [...step.outputs] })) : [],
    };
  }

  async submit(slug: string, learner: string, submission: Submission): Promise<Result> {
    const assignment = this.assignment(slug);
    const { kind } = submission;
    const accepted = acceptedBy(assignment.task);
    if (!accepted.includes(kind)) {
      const hint = `In a folder, that is ${listed(
        accepted.map((each) => code(SOURCE_FILES[each])),
        "or",
      )}.`;
      throw new Rejection(422, {
        field: "kind",
        message: `${code(slug)} takes ${listed(accepted.map(code), "or")}`,
        hint,
      });
    }
    if (this.waiting.length >= MOST_WAITING) {
      throw new Rejection(429, { message: "too many submissions are waiting", hint: "Send it again in a moment." });
    }
    // Whoever has many in the queue waits behind whoever has few.
    const priority = -this.waiting.filter((name) => name === learner).length;
    this.waiting.push(learner);
    const result = await this.examiner
      .mark(assignment, submission, { priority })
      .finally(() => this.waiting.splice(this.waiting.indexOf(learner), 1));
    const outcome = { f1: result.f1, passed: result.passed, batches: result.batches, result };
    this.db
      .insert(attempts)
      .values({ id: randomUUID(), exercise: slug, learner, at: Date.now(), kind, submission, ...outcome })
      .run();
    return result;
  }

  /** For a learner who has passed, or has asked for it. */
  solution(slug: string, learner: string): Submission {
    const { solution } = this.exercise(slug);
    const { status, saw_solution } = readStandings(this.db, learner).of(learner, slug);
    if (status === "passed" || saw_solution) return solution;
    const hint = "You can ask for it all the same, which takes you off this exercise's leaderboard.";
    throw new Rejection(403, { message: "the solution is shown once you have passed", hint });
  }

  askForSolution(slug: string, learner: string): Submission {
    const { solution } = this.exercise(slug);
    this.db.insert(reveals).values({ exercise: slug, learner, at: Date.now() }).onConflictDoNothing().run();
    return solution;
  }

  private latest(slug: string, learner: string): Submission | null {
    const { submission, exercise, number } = attempts;
    const theirs = and(eq(exercise, slug), eq(attempts.learner, learner), isNotNull(submission));
    return (
      this.db.select({ submission }).from(attempts).where(theirs).orderBy(desc(number)).limit(1).get()?.submission ??
      null
    );
  }
}

function summaryOf({ slug, title, idea, starter }: Exercise, standing: Standing): ExerciseSummary {
  return { slug, title, idea, kind: starter.kind, ...standing };
}
