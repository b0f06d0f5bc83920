import { z } from "@hono/zod-openapi";
import type { Truth } from "@rowgate/datagen";
import { LIMITS, type Result } from "@rowgate/grader/exercises";
import { countField, timeField } from "../http/fields.ts";

const texts = z.array(z.string());
const kindField = z.enum(["contract", "code", "sql", "pipeline"]);
const named = { kind: z.string(), column: z.string().optional() };
const described = z.object({ ...named, description: z.string() });

export const nameField = z
  .string()
  .trim()
  .normalize()
  .max(64)
  .regex(/^[^\p{Cc}\u202a-\u202e\u2066-\u2069]*$/u, "Expected a name on one line")
  .optional()
  .describe("The learner, on a server with no tokens. Otherwise it is the token's name.");

export const submissionSchema = z
  .object({ kind: kindField, source: z.string().max(LIMITS.sourceCharacters) })
  .openapi("Submission");

export const flagsSchema = z
  .object({
    rows: z.array(z.number()).optional().describe("The bad rows, counted from 0."),
    flagged: z.string().optional().describe("The same as the text of a CSV file, as `rowgate grade` reads it."),
  })
  .refine(({ rows, flagged }) => (rows === undefined) !== (flagged === undefined), "Expected `rows` or `flagged`");

export const resultSchema = z
  .object({
    passed: z.boolean(),
    min_f1: z.number(),
    precision: z.number(),
    recall: z.number(),
    f1: z.number(),
    rows: countField,
    bad: countField,
    flagged: countField,
    true_positives: countField,
    false_positives: countField,
    false_negatives: countField,
    true_negatives: countField,
    batches: countField.describe("The counts are of this many together."),
    kinds: z.array(
      z.object({
        ...named,
        description: z.string().optional(),
        rows: countField,
        caught: countField,
        recall: z.number(),
      }),
    ),
    ideas: texts.describe("The ideas that were missed."),
    feedback: texts,
    mistakes: z.array(
      z.object({
        row: countField,
        mistake: z.enum(["missed", "wrongly_flagged"]),
        why: z.string(),
        columns: texts,
        record: z.record(z.string(), z.string()),
        reasons: texts,
      }),
    ),
    days: z.array(z.object({ story: z.string(), expected: z.string(), got: z.string(), right: z.boolean() })),
    output: z.string().describe("What the code printed."),
    errors: z
      .array(z.object({ message: z.string(), hint: z.string().optional(), line: z.int().optional() }))
      .describe("Why it could not run, or was stopped."),
  })
  .openapi("Result") satisfies z.ZodType<Result>;

const mismatch = z.object({ row: countField.optional(), keys: texts, by: z.string() });

const truthSchema = z.object({
  format: z.literal(1),
  rows: countField,
  defects: z.array(z.object({ row: countField, ...named })),
  kinds: z.array(described).optional(),
  decoys: z.array(described.extend({ rows: z.array(countField) })).optional(),
  mismatches: z.array(described.extend({ table: z.string(), column: z.string(), cases: z.array(mismatch) })).optional(),
}) satisfies z.ZodType<Truth>;

export const scoredSchema = resultSchema.extend({ truth: truthSchema }).openapi("ScoredAttempt");

const standing = {
  status: z.enum(["new", "tried", "passed"]),
  attempts: countField,
  best_f1: z.number().nullable(),
  saw_solution: z.boolean().describe("They asked for it, and so have left the ranking."),
};

export const exerciseSchema = z
  .object({ slug: z.string(), title: z.string(), idea: z.string(), kind: kindField, ...standing })
  .openapi("Exercise");

export const lessonSchema = exerciseSchema
  .extend({
    brief: z.string().describe("Markdown."),
    hints: texts,
    accepts: z.array(kindField),
    starter: submissionSchema,
    latest: submissionSchema.nullable().describe("What the learner last submitted."),
    sample: z.array(z.object({ name: z.string(), content: z.string() })),
    steps: z.array(z.object({ name: z.string(), about: z.string(), outputs: texts })).describe("Of a pipeline."),
  })
  .openapi("Lesson");

export const scenarioSchema = z
  .object({
    slug: z.string().describe("Use it as an exercise's."),
    name: z.string(),
    about: z.string(),
    tables: texts.describe("The companions of its batches."),
    defects: z.array(described),
    decoys: z.array(described),
  })
  .openapi("Scenario");

export const openedSchema = z
  .object({
    id: z.string(),
    exercise: z.string(),
    filename: z.string(),
    format: z.enum(["csv", "jsonl"]),
    rows: countField,
    tables: texts.describe("The batch's companions."),
  })
  .openapi("OpenedAttempt");

export const attemptSchema = z
  .object({
    id: z.string(),
    at: timeField,
    kind: z.enum([...kindField.options, "rows"]),
    f1: z.number().nullable().describe("Null until it is scored."),
    passed: z.boolean(),
  })
  .openapi("Attempt");

export const attemptDetailSchema = attemptSchema
  .extend({ exercise: z.string(), result: resultSchema.extend({ truth: truthSchema.optional() }).nullable() })
  .openapi("AttemptDetail");

export const rankSchema = z
  .object({
    rank: z.int(),
    name: z.string(),
    mean_f1: z.number(),
    attempts: countField.describe("Those that the mean is of."),
    provisional: z.boolean().describe("The mean is of too few batches to rank above a proven pass."),
  })
  .openapi("Rank");

export const progressSchema = z
  .object({
    exercises: z.array(exerciseSchema.pick({ slug: true, title: true })),
    learners: z.array(
      z.object({
        name: z.string(),
        passed: countField,
        exercises: z.array(z.object({ slug: z.string(), ...standing })),
      }),
    ),
  })
  .openapi("Progress");

export type ExerciseSummary = z.infer<typeof exerciseSchema>;
export type Standing = Pick<ExerciseSummary, keyof typeof standing>;
export type Lesson = z.infer<typeof lessonSchema>;
export type Scenario = z.infer<typeof scenarioSchema>;
export type OpenedAttempt = z.infer<typeof openedSchema>;
export type Attempt = z.infer<typeof attemptSchema>;
export type AttemptDetail = z.infer<typeof attemptDetailSchema>;
export type Rank = z.infer<typeof rankSchema>;
export type Progress = z.infer<typeof progressSchema>;
export type Flagged = z.infer<typeof flagsSchema>;
export type Scored = Result & { truth: Truth };
