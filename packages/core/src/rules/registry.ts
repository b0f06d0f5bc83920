import { gt, lt, max, min, scale } from "./bounds.ts";
import { notValues, references, required, values } from "./membership.ts";
import { format, maxLength, minLength, pattern } from "./text.ts";

/** In the order in which reports list them. */
export const COLUMN_RULES = [
  required,
  values,
  notValues,
  min,
  max,
  gt,
  lt,
  minLength,
  maxLength,
  scale,
  pattern,
  format,
  references,
] as const;
