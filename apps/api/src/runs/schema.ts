import { z } from "@hono/zod-openapi";
import { DIMENSIONS, isDatasetName } from "@rowgate/core";
import { RUN_STATUSES } from "../choices.ts";
import { countField, reportField, rowsField, runIdField, signalField, timeField } from "../http/fields.ts";

export const runStatusField = z.enum(RUN_STATUSES).describe("`failed` is a run that could not happen.");

export const runSchema = z
  .object({
    id: z.string(),
    dataset: z.string(),
    at: timeField,
    recorded_at: timeField,
    duration_ms: countField,
    status: runStatusField,
    published: z.boolean(),
    repair: z.boolean(),
    source: z.string(),
    rows: rowsField,
    failed_checks: countField,
    signals: z.array(signalField).describe("Those that had findings."),
    contract_version: z.int().nullable(),
    superseded_by: z.string().nullable().describe("A later run of the same batch."),
    error: z.string().nullable().describe("Why it failed."),
  })
  .openapi("Run");

export const runDetailSchema = runSchema
  .extend({
    report: reportField.optional(),
    previous: z.string().nullable().describe("The run of the batch before it."),
    incidents: z.array(z.int()),
    files: z.object({ quarantine: z.boolean(), clean: z.boolean() }).describe("What can be downloaded."),
  })
  .openapi("RunDetail");

export const measurementsSchema = z.object({
  expected_rows: z.object({ low: z.number(), high: z.number() }).nullable().describe("The volume monitor's band."),
  failed_rows: z.record(z.string(), countField).describe("By rule, for those that failed."),
  null_rates: z.record(z.string(), z.number()).describe("By column."),
  dimensions: z.partialRecord(z.enum(DIMENSIONS), z.number()).describe("The mean share of rows that passed its rules."),
});

/** What `POST /api/runs` reads besides the report's own keys. */
export const envelopeSchema = z.looseObject({
  id: runIdField,
  dataset: z.string().min(1).refine(isDatasetName, "Expected a name that a contract could have"),
  at: timeField,
  status: runStatusField,
  contract: z.string().optional().describe("The contract's text."),
  fingerprint: z.string().max(128).optional().describe("Stands for the source's bytes, if `at` came from the clock."),
  target: z.string().max(1024).optional().describe("Where the clean rows went."),
});

export const failureSchema = z.object({
  id: z.string(),
  dataset: z.string(),
  at: z.string(),
  duration_ms: countField,
  status: z.literal("failed"),
  source: z.object({ name: z.string() }),
  error: z.string(),
});

export type RunStatus = z.infer<typeof runStatusField>;
export type Run = z.infer<typeof runSchema>;
export type RunDetail = z.infer<typeof runDetailSchema>;
export type Measurements = z.infer<typeof measurementsSchema>;
export type Failure = z.infer<typeof failureSchema>;
