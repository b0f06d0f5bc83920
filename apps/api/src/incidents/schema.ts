import { z } from "@hono/zod-openapi";
import { INCIDENT_STATUSES } from "../choices.ts";
import { countField, findingField, signalField, timeField } from "../http/fields.ts";

export const incidentStatusField = z.enum(INCIDENT_STATUSES);

const causeSchema = z.object({
  dataset: z.string(),
  run: z.string().nullable(),
  incident: z.int().nullable(),
  message: z.string(),
});

export const incidentSchema = z
  .object({
    id: z.int(),
    dataset: z.string(),
    signal: signalField,
    status: incidentStatusField,
    opened_at: timeField,
    last_seen_at: timeField,
    resolved_at: timeField.nullable(),
    message: z.string(),
    findings: z.array(findingField).describe("Those of the latest batch that had any."),
    run: z.string().nullable().describe("That batch's run. A silent source has none."),
    batches: countField.describe("How many had findings."),
    owner: z.string().nullable(),
    cause: causeSchema.nullable().describe("The likely one, upstream."),
    downstream: z.array(z.string()).describe("The datasets and consumers that it may affect, nearest first."),
    changed_by: z.string().nullable().describe("The token that last set its status."),
    note: z.string().nullable(),
  })
  .openapi("Incident");

export const incidentChangeSchema = z.strictObject({
  status: incidentStatusField.exclude(["open"]).describe("`expected` resolves it, and teaches the baseline."),
  note: z.string().max(2000).optional(),
});

export type IncidentStatus = z.infer<typeof incidentStatusField>;
export type Incident = z.infer<typeof incidentSchema>;
export type IncidentChange = z.infer<typeof incidentChangeSchema>;
export type Cause = z.infer<typeof causeSchema>;
