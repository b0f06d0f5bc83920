import type { LetterCase } from "../vector/letter-case.ts";

/** Something that SQL would not compute exactly as the vector engine does. */
export class Inexpressible extends Error {}

/**
 * What differs between databases. Its functions take SQL and give SQL, which must be safe as an operand. Text is
 * counted in code points, and a timestamp is in UTC, to the microsecond.
 */
export interface Dialect {
  identifier(name: string): string;
  text(value: string): string;
  /** The most digits of a decimal. */
  precision: number;
  /** `whole` holds an integer of at least that many. */
  types: Record<"text" | "integer" | "whole" | "timestamp", string>;

  /** Of Unicode's white space. */
  trim(text: string): string;
  compose(text: string): string;
  recase(text: string, to: LetterCase): string;
  /** True if `recase` may not give what Unicode's full rules do. One that follows them has none. */
  mayMiscase?(text: string): string;
  /** Of the whole text. The pattern has JavaScript's meaning. */
  matches(text: string, pattern: string): string;
  search(how: "contains" | "starts_with" | "ends_with", text: string, part: string): string;

  /** Of whole numbers, toward zero. It has none if `/` on two of its widest decimals rounds to 18 places. */
  quotient?(dividend: string, divisor: string): string;
  addDays(date: string, days: string): string;
  addMonths(time: string, months: string): string;
  daysBetween(later: string, earlier: string): string;
  toMicroseconds(timestamp: string): string;
  fromMicroseconds(count: string): string;
}
