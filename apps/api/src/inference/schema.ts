import { z } from "@hono/zod-openapi";
import { DEFECT_KINDS } from "@rowgate/core/inference";

export const inferenceSchema = z
  .object({
    contract: z.string().describe("YAML, with each rule's evidence in a comment."),
    rows: z.number(),
    rules: z.array(z.object({ id: z.string(), evidence: z.string(), flagged: z.number() })),
    rule_count: z.number().describe("As a check of the batch counts them: these, and the built-in ones."),
    warnings: z.array(z.string()),
  })
  .openapi("Inference");

const outcome = z.object({
  column: z.string(),
  kind: z.enum(DEFECT_KINDS),
  description: z.string(),
  injected: z.number(),
  stopped: z.number(),
});

export const coverageSchema = z
  .object({
    dataset: z.string(),
    score: z.number().describe("The share of the kinds of defect that are stopped, from 0 to 1."),
    rows: z.number().describe("How many clean rows were used."),
    gaps: z.array(outcome.extend({ suggestion: z.string(), under: z.enum(["columns", "checks"]) })),
    covered: z.array(outcome),
  })
  .openapi("Coverage");

export type Coverage = z.infer<typeof coverageSchema>;
