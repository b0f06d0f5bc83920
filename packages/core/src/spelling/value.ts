import { encode } from "../bytes.ts";
import type { Decimal } from "../values/decimal.ts";
import { type ColumnType, isNumber, isTime } from "../values/types.ts";
import { Numbers } from "../vector/vectors.ts";
import { BooleanReader } from "./booleans.ts";
import { DeclaredDateReader } from "./date-format.ts";
import { DATE_NOTATION, DateReader } from "./dates.ts";
import { declaredNumberReader } from "./number-format.ts";
import { NUMBER_NOTATIONS, NumberReader } from "./numbers.ts";
import { type Notation, type Reading, STANDARD_READING, UNREADABLE, type ValueReader } from "./reading.ts";

export type ParsedType = Exclude<ColumnType, "string" | "json">;

/** The spellings that a column's values choose among, unless its type has one or it declares one. */
export function notationOf({ type, format }: { type: ColumnType; format?: string }): Notation | undefined {
  if (format !== undefined) return undefined;
  return isNumber(type) ? NUMBER_NOTATIONS[type] : isTime(type) ? DATE_NOTATION : undefined;
}

/** Throws if the format is faulty. A reader that chooses among spellings keeps a tally of the shapes that it meets. */
export function readerFor(
  type: ParsedType,
  format: string | undefined,
  reading: Reading = STANDARD_READING,
): ValueReader & { tally?: Int32Array } {
  if (type === "boolean") return new BooleanReader();
  if (isNumber(type))
    return format === undefined ? new NumberReader(type, reading) : declaredNumberReader(type, format);
  return format === undefined ? new DateReader(type, reading) : new DeclaredDateReader(type, format);
}

/** One value in the standard spelling, or in a declared one. */
export function parseValue(text: string, type: ParsedType, format?: string): Decimal | undefined {
  const bytes = encode(text.trim());
  const out = new Numbers(1);
  return readerFor(type, format).read(bytes, 0, bytes.length, out, 0) < UNREADABLE ? out.get(0) : undefined;
}
