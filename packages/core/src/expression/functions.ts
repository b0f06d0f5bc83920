import { LIMITS } from "../limits.ts";
import { RowgateError } from "../problem.ts";
import { NUMBER_TYPES, TIME_TYPES, type ValueType } from "../values/types.ts";
import * as build from "./build.ts";
import { portablePattern } from "./pattern.ts";
import { type Comparison, call, type Expression, type Operator } from "./tree.ts";

/** The types that one argument may have; an empty list allows any. */
type Parameter = readonly ValueType[];

export interface SqlFunction {
  takes: readonly Parameter[];
  /** How many arguments must be given, if fewer than `takes` has. */
  needs?: number;
  /** Whether the last argument may be repeated. */
  repeats?: boolean;
  build(...values: Expression[]): Expression;
}

const ANY: Parameter = [];
const TEXT: Parameter = ["string", "json"];
const WHOLE: Parameter = ["integer"];

function operator(name: Operator, type: ValueType, ...takes: Parameter[]): SqlFunction {
  return { takes, build: (...values) => call(name, type, ...values) };
}

function fold(combine: (kept: Expression, next: Expression) => Expression): SqlFunction {
  return { takes: [ANY], repeats: true, build: (...values) => values.reduce(combine) };
}

function coalesce(first: Expression, second: Expression): Expression {
  return build.choose(build.isNull(first), second, first);
}

/** Missing values are passed over, as in PostgreSQL, DuckDB and Spark. */
function extreme(better: Comparison): SqlFunction {
  return fold((kept, next) => build.choose(build.compare(next, better, kept), next, coalesce(kept, next)));
}

function toDate(time: Expression): Expression {
  return time.type === "timestamp" ? call("to_date", "date", time) : time;
}

function datePart(name: Operator): SqlFunction {
  return { takes: [TIME_TYPES], build: (time) => call(name, "integer", toDate(time)) };
}

function floor(value: Expression): Expression {
  return call("floor", "integer", value);
}

function hour(time: Expression): Expression {
  const sinceMidnight = build.arithmetic(build.toTimestamp(time), "-", build.toTimestamp(toDate(time)));
  return floor(build.arithmetic(call("seconds", "decimal", sinceMidnight), "/", build.integer(3600)));
}

function round(value: Expression, places: Expression = build.integer(0)): Expression {
  const count = build.numberIn(places);
  if (count === undefined || Math.abs(count) > LIMITS.digits) {
    throw new RowgateError({ message: `the places of \`round\` must be written out, and at most ${LIMITS.digits}` });
  }
  return call("round", count > 0 ? "decimal" : "integer", value, places);
}

/** A position counted from the other end of the text, both from 1. */
function fromEnd(value: Expression, position: Expression): Expression {
  return build.arithmetic(build.arithmetic(FUNCTIONS.length.build(value), "-", position), "+", build.integer(1));
}

function substring(value: Expression, from: Expression, length = fromEnd(value, from)): Expression {
  return call("substring", "string", value, from, length);
}

function right(value: Expression, length: Expression): Expression {
  return substring(value, fromEnd(value, length), length);
}

/** The text of a pattern, which must be known before any row is read. */
export function patternIn(value: Expression): string {
  if (value.kind === "literal" && typeof value.value === "string") return value.value;
  throw new RowgateError({ message: "a pattern must be written out in single quotes" });
}

export function concatenate(left: Expression, right: Expression): Expression {
  return call("concat", "string", build.toText(left), build.toText(right));
}

const NOW = call("now", "timestamp");

export const FUNCTIONS: Record<string, SqlFunction> = {
  abs: { takes: [[...NUMBER_TYPES, "interval"]], build: (value) => call("abs", value.type, value) },
  round: { takes: [NUMBER_TYPES, WHOLE], needs: 1, build: round },
  floor: { takes: [NUMBER_TYPES], build: floor },
  ceil: { takes: [NUMBER_TYPES], build: (value) => build.negate(floor(build.negate(value))) },

  coalesce: fold(coalesce),
  nullif: { takes: [ANY, ANY], build: (a, b) => build.choose(build.compare(a, "=", b), build.NULL, a) },
  least: extreme("<"),
  greatest: extreme(">"),

  length: operator("length", "integer", TEXT),
  lower: operator("lower", "string", TEXT),
  upper: operator("upper", "string", TEXT),
  title: operator("title", "string", TEXT),
  trim: operator("trim", "string", TEXT),
  replace: operator("replace", "string", TEXT, TEXT, TEXT),
  contains: operator("contains", "boolean", TEXT, TEXT),
  starts_with: operator("starts_with", "boolean", TEXT, TEXT),
  ends_with: operator("ends_with", "boolean", TEXT, TEXT),
  substring: { takes: [TEXT, WHOLE, WHOLE], needs: 2, build: substring },
  left: { takes: [TEXT, WHOLE], build: (value, length) => substring(value, build.integer(1), length) },
  right: { takes: [TEXT, WHOLE], build: right },
  matches: {
    takes: [TEXT, TEXT],
    build: (value, pattern) => build.matches(value, portablePattern(patternIn(pattern))),
  },
  concat: {
    takes: [ANY],
    repeats: true,
    build: (...values) => values.map((value) => coalesce(build.toText(value), build.text(""))).reduce(concatenate),
  },

  now: { takes: [], build: () => NOW },
  today: { takes: [], build: () => toDate(NOW) },
  date: { takes: [TIME_TYPES], build: toDate },
  year: datePart("year"),
  month: datePart("month"),
  day: datePart("day"),
  hour: { takes: [TIME_TYPES], build: hour },
  seconds: operator("seconds", "decimal", ["interval"]),
};

/** Other spellings that SQL users bring. */
export const SYNONYMS: Record<string, string> = {
  ceiling: "ceil",
  substr: "substring",
  ifnull: "coalesce",
  current_date: "today",
  current_timestamp: "now",
};
