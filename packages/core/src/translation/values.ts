// Rules on values that ODCS and Table Schema share, and that have no key in a Rowgate contract.

import type { Part } from "./part.ts";
import { named, quotedName, rowsWhere } from "./sql.ts";
import type { Translation } from "./translation.ts";

export const BOUNDS: Record<string, [key: "min" | "max" | "gt" | "lt", comparison: string]> = {
  minimum: ["min", ">="],
  maximum: ["max", "<="],
  exclusiveMinimum: ["gt", ">"],
  exclusiveMaximum: ["lt", "<"],
};

export const TIME_OF_DAY = String.raw`([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]\d\d:?\d\d)?`;

/** The column's type has already required valid JSON, so its first character tells its kind. */
export const JSON_KINDS = { array: String.raw`\[[\s\S]*`, object: String.raw`\{[\s\S]*` };

/** A time of day is kept as text, which sorts rightly while it is spelt `HH:mm:ss`. */
export function boundTime(column: string, comparison: string, limit: Part, into: Translation): void {
  if (!/^\d\d:\d\d:\d\d$/.test(limit.text())) throw limit.refusal("a time's bound must be written as `HH:mm:ss`");
  into.check({ expect: `${named(column)} ${comparison} '${limit.text()}'` });
}

/** `holds` is given the column as DuckDB's JSON. A cell that is not JSON has failed its type already. */
export function checkJson(column: string, into: Translation, holds: (json: string) => string): void {
  into.reads(column);
  into.check({ sql: rowsWhere(`not (${holds(`try_cast(${quotedName(column)} as json)`)})`), dimension: "validity" });
}

export function sizeOf(kind: "array" | "object", json: string): string {
  return kind === "array" ? `json_array_length(${json})` : `len(json_keys(${json}))`;
}
