// How a table's fields become the values that rules see.

import type { Column, Contract } from "../contract/model.ts";
import type { Dialect } from "./dialect.ts";

/** Trims text, recognises missing values and normalizes, as clean output has it. */
export function tidied(
  dialect: Dialect,
  field: string,
  { trim, normalize }: Pick<Column, "trim" | "normalize">,
  missingValues: Contract["missingValues"],
): string {
  const trimmed = trim ? dialect.trim(field) : field;
  const present = ["", ...missingValues].reduce((sql, missing) => `nullif(${sql}, ${dialect.text(missing)})`, trimmed);
  return normalize ? dialect.recase(present, normalize) : present;
}

/** A field that is not text, with those of its values missing that are listed as they would print. */
export function unlisted(dialect: Dialect, field: string, missingValues: Contract["missingValues"]): string {
  const listed = missingValues.filter((text) => /\d|^(true|false|-?nan|-?inf(inity)?)$/.test(text)).map(dialect.text);
  if (listed.length === 0) return field;
  return `case when cast(${field} as ${dialect.types.text}) not in (${listed}) then ${field} end`;
}
