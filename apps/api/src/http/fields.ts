import { z } from "@hono/zod-openapi";
import { SIGNALS } from "@rowgate/core/monitors";
import { reportSchema } from "@rowgate/core/report";
import { timeOf } from "../runs/submission.ts";

/** The document's generator cannot read `zod/mini`, so the report's schemas enter it as JSON Schema. */
function published<Schema extends z.core.$ZodType>(name: string, schema: Schema) {
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io: "input" });
  return z.custom<z.output<Schema>>().openapi(name, JSON.parse(JSON.stringify({ type: "object", ...described })));
}

const finding = reportSchema.shape.monitors.def.innerType.def.element;

export const reportField = published("Report", reportSchema);
export const findingField = published("Finding", finding);
export const schemaChangeField = published("SchemaChange", finding.shape.change.def.innerType);

export const signalField = z.enum(SIGNALS);
export const timeField = z.iso.datetime({ offset: true });
export const countField = z.int().nonnegative();
export const rowsField = z.object({ received: countField, clean: countField, quarantined: countField });

/** A time as `--at` takes it, in milliseconds. In a URL, the `+` of an offset that was not escaped arrives as a space. */
export const timeQuery = z
  .string()
  .max(64)
  .describe("A date or a time, in UTC unless it has an offset.")
  .transform((text, context) => {
    const time = timeOf(text.replace(/(?<=\d:\d\d(\.\d+)?) (?=\d\d(:?\d\d)?$)/, "+"));
    if (time) return Date.parse(time);
    context.addIssue("Expected a time such as 2026-08-05 or 2026-08-05T02:00:00Z");
    return z.NEVER;
  });

export const datasetParams = z.object({ name: z.string().min(1).max(128) });

/** It names a folder of the workspace. */
export const runIdField = z.string().regex(/^[\w-]{1,64}$/, "Expected up to 64 letters, digits, `_` and `-`");
export const runParams = z.object({ id: z.string() });
