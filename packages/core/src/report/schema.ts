// The one definition of `report.json`. A run imports only its types, and so does not pay for loading it.

import * as z from "zod/mini";
import { ACTIONS, DIMENSIONS } from "../contract/model.ts";
import { SIGNALS } from "../monitors/settings.ts";
import { SOURCE_FORMATS } from "../records/layout.ts";
import { COLUMN_TYPES } from "../values/types.ts";
import { MODES } from "./publication.ts";

function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  return schema.check(z.describe(description));
}

function optional<Schema extends z.ZodMiniType>(schema: Schema, description: string) {
  return described(z.optional(schema), description);
}

const count = () => z.int().check(z.nonnegative());

/** Dates are ISO text, and so is a number that a double would not hold exactly. */
const exactValue = () => z.union([z.number(), z.string()]);

const source = z.object({
  name: described(z.string(), "The file's name without its folder, or a URL without its user and password."),
  format: z.enum(SOURCE_FORMATS),
  sheet: optional(z.string(), "The workbook's sheet that was read."),
  files: optional(count(), "How many files or objects the batch was joined from."),
  skipped_files: optional(count(), "Those beside them whose names are not those of data."),
  bytes: described(count(), "The size of its text, unpacked and in UTF-8, or of a Parquet file. On Spark it is 0."),
  engine: optional(z.enum(["duckdb", "spark"]), "What ran the rules, if not the vector engine."),
  compression: z.optional(z.literal("gzip")),
  encoding: z.string(),
  delimiter: z.optional(z.string()),
  header_line: z.optional(count()),
  title_lines: described(count(), "Lines above the header, which were skipped."),
  blank_lines: described(count(), "Blank lines and rows of bare separators below the header, which were skipped."),
  multiline_records: described(count(), "Records that span lines."),
  columns: described(z.array(z.string()), "Its columns as it names them, in its order."),
  matched: described(
    z.array(z.object({ column: z.string(), header: z.string() })),
    "The contract's columns that were found under another name.",
  ),
  spellings: described(
    z.array(z.object({ column: z.string(), format: z.string() })),
    "The columns that were read in another spelling than ISO dates and plain numbers.",
  ),
});

const example = z.object({
  row: optional(count(), "The record's index, from 0. Rows on Spark have one only if they were given an order."),
  line: optional(count(), "Its first line in the source, from 1."),
  message: z.string(),
});

const check = z.object({
  id: z.string(),
  column: z.optional(z.string()),
  description: z.optional(z.string()),
  dimension: z.enum(DIMENSIONS),
  on_fail: z.enum(ACTIONS),
  outcome: described(z.enum(["passed", "failed", "skipped", "error"]), "`error` is a rule that could not run."),
  failed_rows: described(count(), "Always 0 for a rule about the whole batch."),
  not_evaluated: described(count(), "Rows that passed because a value was missing or not of its type."),
  observed: optional(exactValue(), "What a batch rule measured."),
  message: z.string(),
  hint: optional(z.string(), "What to do about it."),
  examples: described(z.array(example), "The first few failing rows."),
});

const column = z.object({
  name: z.string(),
  type: z.enum(COLUMN_TYPES),
  origin: z.enum(["contract", "extra", "derived"]),
  looks_like: optional(
    z.enum(COLUMN_TYPES),
    "For an extra column, which is kept as text: the other type that nearly all of a sample of its values have.",
  ),
  pii: optional(z.literal(true), "Its values are withheld, and so are the figures that would show them."),
  nulls: count(),
  null_rate: z.number(),
  invalid: described(count(), "Cells that are not of its type, or could not be computed."),
  distinct: described(count(), "Exact while there are few, and then an estimate."),
  min: z.optional(exactValue()),
  max: z.optional(exactValue()),
  sum: z.optional(exactValue()),
  mean: z.optional(z.number()),
  stddev: optional(z.number(), "Of a sample, with n - 1."),
  quantiles: optional(
    z.object({ p05: z.number(), p25: z.number(), p50: z.number(), p75: z.number(), p95: z.number() }),
    "Estimated from a sample of a large batch.",
  ),
  min_length: z.optional(count()),
  max_length: z.optional(count()),
  top: optional(
    z.array(z.object({ value: z.string(), count: count() })),
    "The most frequent values of a column that has few, most frequent first. All of them, if it has up to 50.",
  ),
});

const valueType = () => described(z.enum([...COLUMN_TYPES, "other"]), "`other` is anything but the declared type.");

const schemaChange = z.union([
  z.object({ kind: z.enum(["added", "removed"]), column: z.string() }),
  z.object({ kind: z.literal("renamed"), column: z.string(), from: z.string() }),
  z.object({ kind: z.literal("retyped"), column: z.string(), from: valueType(), to: valueType() }),
]);

const finding = z.object({
  signal: z.enum(SIGNALS),
  column: z.optional(z.string()),
  observed: described(z.number(), "Rows, a share of 1, a column's statistic, a number of columns, or seconds."),
  expected: described(z.object({ low: z.number(), high: z.number() }), "What would have raised no finding."),
  message: z.string(),
  change: optional(schemaChange, "What a `schema` finding is about."),
});

const bothSides = <Schema extends z.ZodMiniType>(schema: Schema) => ({ clean: schema, target: schema });

const publication = z.object({
  target: described(z.string(), "The table, without a user or password."),
  mode: z.enum(MODES),
  partition: optional(z.string(), "The column whose values were replaced."),
  batch: described(z.string(), "The SHA-256 of the clean rows as CSV, or on Spark a checksum of them."),
  already_published_by: optional(z.string(), "The run that had appended this batch, so that nothing was changed."),
  written: described(count(), "Rows that were inserted or updated."),
  replaced: described(count(), "Rows of the table that were deleted or updated."),
  quarantined: described(count(), "Rows that were added to `<table>_quarantine`."),
  audit: optional(
    z.object({
      rows: z.object(bothSides(count())),
      keys: z.optional(
        z.object({ columns: z.array(z.string()), matched: described(count(), "Rows whose key was found.") }),
      ),
      sums: described(z.array(z.object({ column: z.string(), ...bothSides(z.string()) })), "Not of `pii` columns."),
    }),
    "What was read back from the table and compared before the commit.",
  ),
});

export const reportSchema = z.object({
  format: z.literal(1),
  id: described(z.string(), "Names this run."),
  dataset: z.string(),
  owner: z.optional(z.string()),
  at: described(z.string(), "The batch's logical time, in UTC."),
  duration_ms: count(),
  status: z.enum(["passed", "warned", "quarantined", "blocked"]),
  published: described(z.boolean(), "Whether the clean rows were delivered. Never in a dry run."),
  repair: optional(z.literal(true), "The source was a mended quarantine file."),
  earlier_clean: optional(
    z.string(),
    "An earlier clean file that stays, as this run was blocked or wrote another format.",
  ),
  publication: optional(publication, "What `--publish` did."),
  source,
  rows: z.object({ received: count(), clean: count(), quarantined: count(), valid_percentage: z.number() }),
  checks: described(z.array(check), "Every rule, passed ones too."),
  columns: described(z.array(column), "The profile of every well-formed record received."),
  monitors: optional(z.array(finding), "What is unusual beside earlier batches. Absent if the run had no history."),
});

export type Report = z.infer<typeof reportSchema>;
export type Status = Report["status"];
export type Publication = z.infer<typeof publication>;
export type SourceReport = z.infer<typeof source>;
export type CheckResult = z.infer<typeof check>;
export type Example = z.infer<typeof example>;
export type Finding = z.infer<typeof finding>;
export type SchemaChange = z.infer<typeof schemaChange>;
export type ColumnProfile = z.infer<typeof column>;
