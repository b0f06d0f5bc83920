import { code, grouped, RowgateError, shorten } from "@rowgate/core";
import { MOST_ROWS, type Truth } from "@rowgate/datagen";
import * as z from "zod/mini";
import { parseObject } from "./json.ts";

const WANTED = "Give the truth.json that `rowgate generate` wrote beside the batch.";

const row = z.int().check(z.nonnegative());
const named = { kind: z.string(), column: z.optional(z.string()) };
const described = { ...named, description: z.string(), copies: z.optional(z.enum(["both", "later"])) };

const truthSchema: z.ZodMiniType<Truth> = z.object({
  format: z.literal(1),
  rows: row.check(z.lte(MOST_ROWS)),
  defects: z.array(z.object({ row, ...named })),
  kinds: z.optional(z.array(z.object(described))),
  decoys: z.optional(z.array(z.object({ ...described, rows: z.array(row) }))),
});

/** What a document is instead, if it is plainly no truth of one batch. */
function mistake(document: object): string | undefined {
  if ("incidents" in document) return "this is the truth of a history, which labels days and not rows";
  if ("checks" in document) return "this is a run's report, not a truth file";
  if (!("format" in document)) return "this is not a truth file: it has no `format`";
  if (document.format === 1) return undefined;
  return `this truth file has format ${shorten(JSON.stringify(document.format))}, and this version of Rowgate reads format 1`;
}

export function parseTruth(text: string, file: string): Truth {
  const refusal = (message: string) => new RowgateError({ message, hint: WANTED, place: { file } });
  const document = parseObject(text, file, WANTED);
  const wrong = mistake(document);
  if (wrong) throw refusal(wrong);

  const { data: truth, error } = truthSchema.safeParse(document);
  if (error)
    throw refusal(`${code(error.issues[0].path.join("."))} is missing, or is not what a truth file holds there`);
  const stray = truth.defects.find(({ row }) => row >= truth.rows);
  if (stray) throw refusal(`it has a defect in row ${stray.row}, but only ${grouped(truth.rows)} rows, counted from 0`);
  return truth;
}
