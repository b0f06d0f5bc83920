import * as z from "zod/mini";
import type { Column, Value } from "../contract/model.ts";
import { about, flag, listOf, text } from "../contract/options.ts";
import { isIn, isNull, literalOf, not, readNumber } from "../expression/build.ts";
import type { Expression } from "../expression/tree.ts";
import { RowgateError } from "../problem.ts";
import { COLUMN_TYPES, isText } from "../values/types.ts";
import { recase } from "../vector/letter-case.ts";
import { printValue } from "../vector/print.ts";
import { TextStore, Texts } from "../vector/vectors.ts";
import { code, listed, quote } from "../wording.ts";
import { defineColumnRule } from "./define.ts";

const COMPARABLE = COLUMN_TYPES.filter((type) => type !== "json");
const someValues = listOf(text).check(z.minLength(1, "cannot be empty"));

/** A listed text is trimmed and normalized as a cell is, or no cell could equal it. */
function asCell(source: string, { type, format, trim, normalize }: Column): Value {
  if (!isText(type)) return readNumber(source, type, format);
  const value = (trim ? source.trim() : source).normalize();
  if (!normalize) return value;
  const cell = new Texts(new TextStore(), 1);
  cell.set(0, value);
  recase(cell, normalize, 1);
  return cell.get(0);
}

function readValues(sources: string[], column: Column): Value[] {
  return sources.map((source) => asCell(source, column));
}

function isListed(value: Expression, list: Value[], { type }: Column): Expression {
  return isIn(
    value,
    list.map((item) => literalOf(item, type)),
  );
}

export const required = defineColumnRule({
  key: "required",
  appliesTo: COLUMN_TYPES,
  dimension: "completeness",
  option: about("The value may not be missing. Every other rule lets a missing value pass.", flag),
  read: (wanted) => wanted || undefined,
  holds: (value) => not(isNull(value)),
  complaint: () => "is missing",
});

export const values = defineColumnRule({
  key: "values",
  appliesTo: COMPARABLE,
  dimension: "validity",
  option: about("The only values allowed.", someValues),
  read: readValues,
  holds: isListed,
  complaint(list, { type, pii }) {
    if (pii) return "is not an allowed value";
    const shown = list.map((item) => (typeof item === "string" ? quote(item) : printValue(item, type)));
    return `is not ${list.length > 2 ? "one of " : ""}${listed(shown, "or", 8)}`;
  },
});

export const notValues = defineColumnRule({
  key: "not_values",
  appliesTo: COMPARABLE,
  dimension: "validity",
  option: about("Values that are not allowed.", someValues),
  read: readValues,
  holds: (value, list, column) => not(isListed(value, list, column)),
  complaint: () => "is a forbidden value",
});

export const references = defineColumnRule({
  key: "references",
  appliesTo: COMPARABLE,
  dimension: "consistency",
  option: about("`table.column` of a companion table in which the value must be found.", text),
  read(target) {
    const [, table, column] = /^([^.]+)\.(.+)$/.exec(target.normalize()) ?? [];
    if (column) return { table, column };
    const hint = "Name a table and its column, as in `customers.id`.";
    throw new RowgateError({ message: `${code(target)} names no column`, hint });
  },
  holds: (value, target) => ({ kind: "exists", type: "boolean", operands: [value], ...target }),
  complaint: ({ table, column }) => `is not found in ${code(`${table}.${column}`)}`,
});
