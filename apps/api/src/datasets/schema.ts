import { z } from "@hono/zod-openapi";
import { countField, rowsField, schemaChangeField, signalField, timeField } from "../http/fields.ts";
import { measurementsSchema, runStatusField } from "../runs/schema.ts";
import { HEALTH } from "./health.ts";

export const healthField = z
  .enum(HEALTH)
  .describe("`failing` if its last run was blocked or failed, and `degraded` if that warned or quarantined.");

const recentRun = z.object({ id: z.string(), at: timeField, status: runStatusField, rows: countField });

export const datasetSchema = z
  .object({
    name: z.string(),
    owner: z.string().nullable(),
    description: z.string().nullable(),
    contract_version: z.int().nullable(),
    health: healthField,
    open_incidents: z
      .array(signalField)
      .describe("The signal of each unresolved one. It is late if `freshness` is here."),
    last_run: recentRun.nullable(),
    recent_runs: z.array(recentRun).describe("Up to 30, newest first, without repairs and superseded runs."),
  })
  .openapi("Dataset");

export const contractVersionSchema = z
  .object({ dataset: z.string(), version: z.int(), saved_at: timeField, text: z.string() })
  .openapi("ContractVersion");

export const metricsSchema = z
  .object({ run: z.string(), at: timeField, status: runStatusField, rows: rowsField, signals: z.array(signalField) })
  .extend(measurementsSchema.shape)
  .openapi("Metrics");

export const schemaChangesSchema = z
  .object({ run: z.string(), at: timeField, changes: z.array(schemaChangeField) })
  .openapi("SchemaChanges");

export type Dataset = z.infer<typeof datasetSchema>;
export type ContractVersion = z.infer<typeof contractVersionSchema>;
export type Metrics = z.infer<typeof metricsSchema>;
export type SchemaChanges = z.infer<typeof schemaChangesSchema>;
