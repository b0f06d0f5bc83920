// What an exercise is. It is plain data, so it can be sent to the process that marks a submission.

import type { Subject } from "@rowgate/datagen";
import * as z from "zod/mini";

/** The kinds of source that can be submitted, and the file that each is written in. */
export const SOURCE_FILES = {
  contract: "contract.yaml",
  code: "validate.js",
  sql: "validate.sql",
  pipeline: "pipeline.yaml",
} as const;
export type SourceKind = keyof typeof SOURCE_FILES;

export interface Submission {
  kind: SourceKind;
  source: string;
}

export const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"] as const;
const INCIDENTS = ["partial_load", "double_load", "null_spike", "unit_change", "renamed_column"] as const;

const text = z.string().check(z.trim(), z.minLength(1));
const whole = (least: number, most: number) => z.int().check(z.gte(least), z.lte(most));
const some = <Item extends z.ZodMiniType>(item: Item, most: number) =>
  z.array(item).check(z.minLength(1), z.maxLength(most));

/** A number, or `[least, most]` for one that differs from run to run. */
function range(least: number, most: number) {
  const bound = whole(least, most);
  const both = z.union([bound, z.tuple([bound, bound])]);
  return z.pipe(
    both,
    z.transform(
      (given): Range => (typeof given === "number" ? [given, given] : [Math.min(...given), Math.max(...given)]),
    ),
  );
}
export type Range = [least: number, most: number];

/** The keys of `exercise.yaml`. `scenario` reads a scenario's name or a contract's path. */
export function definitionSchema(scenario: z.ZodMiniType<Subject>) {
  const flagging = {
    scenario,
    min_f1: z._default(z.number().check(z.gt(0), z.lte(1)), 0.9),
    /** Kinds of defect of which no row may be missed. */
    must_catch: z._default(z.array(text), []),
    /** Kinds of decoy of which no row may be flagged. */
    must_spare: z._default(z.array(text), []),
    /** What the answer is written in, where that is the lesson. */
    written_in: z.optional(z.enum(["contract", "code", "sql", "dbt"])),
    /** What is said when a kind of defect is missed, or a kind of decoy flagged. */
    lessons: z._default(z.record(text, text), {}),
  };
  const incident = z.strictObject({ kind: z.enum(INCIDENTS), on: z.optional(some(z.enum(WEEKDAYS), 7)) });
  const verdictDay = z.strictObject({
    story: text,
    rows: z._default(range(1, 2000), [500, 500]),
    /** How many of them have each kind of defect or decoy. */
    with: z._default(z.record(text, range(1, 100)), {}),
    /** How long after its newest record the batch is checked. */
    hours_old: z._default(range(0, 10_000), [0, 0]),
    expect: z.enum(["passed", "warned", "quarantined", "blocked"]),
    lesson: text,
  });
  const pipelineDay = z.strictObject({
    story: text,
    good: range(2, 1_000_000),
    bad: z._default(range(0, 1_000_000), [0, 0]),
    /** The source fails when half of the rows have come. */
    breaks_off: z._default(z.boolean(), false),
  });
  return z.strictObject({
    title: text,
    idea: text,
    hints: z.tuple([text, text, text]),
    task: z.discriminatedUnion("type", [
      z.strictObject({ type: z.literal("rows"), ...flagging }),
      z.strictObject({ type: z.literal("history"), ...flagging, incidents: some(incident, 6) }),
      z.strictObject({ type: z.literal("verdicts"), scenario, dated_by: z.optional(text), days: some(verdictDay, 20) }),
      z.strictObject({ type: z.literal("pipeline"), days: some(pipelineDay, 20) }),
    ]),
  });
}

type Definition = z.output<ReturnType<typeof definitionSchema>>;
export type Task = Definition["task"];
export type TaskOf<Type extends Task["type"]> = Extract<Task, { type: Type }>;
/** Its answer is a list of rows, which any tool can give. */
export type FlaggingTask = TaskOf<"rows" | "history">;

export function isFlagging(task: Task): task is FlaggingTask {
  return task.type === "rows" || task.type === "history";
}

/** What a submission is marked against: an exercise, or a scenario with no lesson around it. */
export interface Assignment extends Pick<Definition, "title" | "task"> {
  slug: string;
  idea?: string;
}

export interface Exercise extends Definition {
  slug: string;
  /** Markdown. */
  brief: string;
  starter: Submission;
  solution: Submission;
  nearMisses: (Submission & { name: string })[];
}

/** What a marking process is sent. */
export interface Job {
  assignment: Assignment;
  submission: Submission;
  seed: string;
}

const ACCEPTED: Record<Task["type"], SourceKind[]> = {
  rows: ["contract", "code", "sql"],
  history: ["code", "contract", "sql"],
  verdicts: ["contract"],
  pipeline: ["pipeline"],
};

export function acceptedBy(task: Task): SourceKind[] {
  const language = isFlagging(task) ? task.written_in : undefined;
  if (language === undefined) return ACCEPTED[task.type];
  return [language === "dbt" ? "contract" : language];
}

/** The least F1 that passes. Where whole days are judged, every one must be right. */
export function barOf(task: Task): number {
  return isFlagging(task) ? task.min_f1 : 1;
}
