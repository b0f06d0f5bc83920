export const COLUMN_TYPES = ["string", "integer", "decimal", "boolean", "date", "timestamp", "json"] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

/** The type of an expression. `null` is the type of the bare literal, and fits anywhere. */
export type ValueType = ColumnType | "interval" | "null";

export const NUMBER_TYPES = ["integer", "decimal"] as const;
export const TIME_TYPES = ["date", "timestamp"] as const;
export const ORDERED_TYPES = [...NUMBER_TYPES, ...TIME_TYPES] as const;

export function isNumber(type: ValueType): type is "integer" | "decimal" {
  return type === "integer" || type === "decimal";
}

export function isTime(type: ValueType): type is "date" | "timestamp" {
  return type === "date" || type === "timestamp";
}

/** Every other type is held as an exact number: days, seconds, or 1 and 0. */
export function isText(type: ValueType): type is "string" | "json" {
  return type === "string" || type === "json";
}

export const A_VALUE_OF: Record<ValueType, string> = {
  string: "text",
  integer: "an integer",
  decimal: "a number",
  boolean: "true or false",
  date: "a date",
  timestamp: "a timestamp",
  json: "JSON",
  interval: "an interval",
  null: "null",
};
