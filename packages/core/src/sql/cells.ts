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
