// The kinds of value that a contract's keys take. Each error completes a sentence that starts with the key.

import * as z from "zod/mini";
import { ACTIONS } from "./model.ts";

/** The description is what editors show, and what the reference in the docs prints. */
export function about<Schema extends z.ZodMiniType>(description: string, schema: Schema): Schema {
  return schema.check(z.describe(description));
}

/** Any scalar, as its source text. */
export const text = z.pipe(
  z.union([z.string(), z.number(), z.boolean()], "must be a single value"),
  z.transform((value) => String(value)),
);

export const name = text.check(z.refine((value) => value.trim() !== "", "cannot be empty"));

const WHOLE = "must be a whole number, 0 or more";
export const count = z.int(WHOLE).check(z.nonnegative(WHOLE));

/** Also reads `True` and YAML 1.1's `yes` and `no`. */
export function orYesNo<Schema extends z.ZodMiniType>(schema: Schema) {
  const read = (value: z.input<Schema>): unknown =>
    typeof value === "string" && /^(true|yes|false|no)$/i.test(value) ? /^[ty]/i.test(value) : value;
  return z.pipe(z.transform(read), schema);
}

export const flag = orYesNo(z.boolean("must be `true` or `false`"));

export function listOf<Item extends z.ZodMiniType>(item: Item) {
  return z.array(item, "must be a list, as in `[a, b]`");
}

export const names = listOf(name);
export const action = z.enum(ACTIONS);
