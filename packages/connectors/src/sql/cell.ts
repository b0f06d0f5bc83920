import type { Term } from "@rowgate/core/sql";
import { type ColumnType, isText } from "@rowgate/core/values";

/** A column of clean output, in terms of a view of the source. */
export interface Cell {
  /** As rules and the profile see it. */
  value: Term;
  /** As clean output has it. */
  output: string;
}

/** A source's own names may clash with each other, or with those of the statements. */
export function fieldName(field: number): string {
  return `_field_${field}`;
}

export function derivedCell(type: ColumnType, value: Term): Cell {
  return { value, output: isText(type) ? `nullif(${value.sql}, '')` : value.sql };
}
