import { z } from "@hono/zod-openapi";
import { countField } from "../http/fields.ts";
import { pageSchema } from "../http/route.ts";

const rowSchema = z
  .object({
    row: countField.describe("The record's index, from 0."),
    line: countField.describe("Its first line in the source, from 1."),
    reasons: z.array(z.string()).describe("The ids of the rules that set it aside."),
    details: z.string(),
    record: z.record(z.string(), z.string()).describe("Its cells as they were received, by column."),
    offending: z.array(z.string()).describe("The columns that those rules objected to."),
    raw: z.string().nullable().describe("The text of a malformed record."),
  })
  .openapi("QuarantinedRow");

export const quarantineSchema = pageSchema(rowSchema)
  .extend({
    columns: z.array(z.string()).describe("The keys of each `record`, in the source's order."),
    total: countField.describe("The rows on all pages."),
  })
  .openapi("Quarantine");

export type QuarantinedRow = z.infer<typeof rowSchema>;
export type Quarantine = z.infer<typeof quarantineSchema>;
