import { RowgateError } from "../problem.ts";
import { parseValue } from "../spelling/value.ts";
import { SECONDS_A_DAY } from "../values/calendar.ts";
import type { Decimal } from "../values/decimal.ts";
import * as decimal from "../values/decimal.ts";
import type { Duration } from "../values/duration.ts";
import { A_VALUE_OF, type ColumnType, isNumber, isText, isTime, type ValueType } from "../values/types.ts";
import { listed, quote } from "../wording.ts";
import { type Comparison, call, type Expression, type Literal } from "./tree.ts";

export const NULL: Literal = { kind: "literal", type: "null", value: null };

export function text(value: string): Literal {
  return { kind: "literal", type: "string", value: value.normalize() };
}

export function integer(value: number): Literal {
  return { kind: "literal", type: "integer", value: decimal.of(value) };
}

export function truth(value: boolean): Literal {
  return { kind: "literal", type: "boolean", value: decimal.of(Number(value)) };
}

export function literalOf(value: string | Decimal, type: ColumnType): Literal {
  return { kind: "literal", type, value };
}

/** Reads source text in the type's own units, from its standard spelling or else from a column's declared one. */
export function readNumber(source: string, type: ColumnType, format?: string): Decimal {
  if (isText(type)) throw new TypeError("text is no number");
  const value = parseValue(source, type) ?? (format === undefined ? undefined : parseValue(source, type, format));
  if (value) return value;
  const hint = isTime(type) ? "Write dates as 2026-01-31, and times as 2026-01-31T09:30:00Z." : undefined;
  throw new RowgateError({ message: `${quote(source)} is not ${A_VALUE_OF[type]}`, hint });
}

export function literal(source: string, type: ColumnType, format?: string): Literal {
  return literalOf(isText(type) ? source.normalize() : readNumber(source, type, format), type);
}

/** Returns the value, once it is known to be of one of the types that `user` takes. */
export function typed(value: Expression, types: readonly ValueType[], user: string): Expression {
  if (value.type === "null" || types.includes(value.type)) return value;
  const wanted = types.filter((type) => type !== "integer" || !types.includes("decimal"));
  const takes = listed(
    wanted.map((type) => A_VALUE_OF[type]),
    "or",
  );
  throw mismatch(`${user} takes ${takes}, not ${A_VALUE_OF[value.type]}`, value);
}

function mismatch(message: string, ...values: Expression[]): RowgateError {
  const untyped = values.some(({ kind, type }) => kind === "column" && type === "string");
  return new RowgateError({ message, hint: untyped ? "A column is text unless it has a `type`." : undefined });
}

export function toTimestamp(value: Expression): Expression {
  return value.type === "date" ? call("to_timestamp", "timestamp", value) : value;
}

/** As in SQL, a quoted literal beside a date or a timestamp is read as one. */
function besideTime(value: Expression): Expression {
  if (value.kind !== "literal" || typeof value.value !== "string") return value;
  return literal(value.value, parseValue(value.value, "date") ? "date" : "timestamp");
}

/** Brings values to the one type in which they can be compared or chosen between. */
function unify(values: Expression[], verb: string): { type: ValueType; values: Expression[] } {
  const read = values.some(({ type }) => isTime(type)) ? values.map(besideTime) : values;
  const types = [...new Set(read.map(({ type }) => type))].filter((type) => type !== "null");
  if (types.length < 2) return { type: types.at(0) ?? "null", values: read };
  if (types.every(isNumber)) return { type: "decimal", values: read };
  if (types.every(isText)) return { type: "string", values: read };
  if (types.every(isTime)) return { type: "timestamp", values: read.map(toTimestamp) };
  throw mismatch(`cannot ${verb} ${types.map((type) => A_VALUE_OF[type]).join(" with ")}`, ...read);
}

export function compare(left: Expression, comparison: Comparison, right: Expression): Expression {
  return call(comparison, "boolean", ...unify([left, right], "compare").values);
}

export function logic(left: Expression, operator: "and" | "or", right: Expression): Expression {
  return call(operator, "boolean", ...[left, right].map((side) => typed(side, ["boolean"], `\`${operator}\``)));
}

export function not(value: Expression): Expression {
  return call("not", "boolean", typed(value, ["boolean"], "`not`"));
}

export function isNull(value: Expression): Expression {
  return call("is_null", "boolean", value);
}

/** `otherwise` also answers for a condition that is unknown. */
export function choose(condition: Expression, then: Expression, otherwise: Expression): Expression {
  const { type, values } = unify([then, otherwise], "mix");
  return call("if", type, typed(condition, ["boolean"], "`when`"), ...values);
}

/** `holds` for the rows where `scope` is true. The others pass, and an unknown scope stays unknown. */
export function within(scope: Expression, holds: Expression): Expression {
  return choose(scope, holds, not(scope));
}

export function isIn(subject: Expression, candidates: Expression[]): Expression {
  const [value, ...others] = unify([subject, ...candidates], "compare").values;
  const list = others.filter((other): other is Literal => other.kind === "literal" && other.value !== null);
  const fixed = new Set<Expression>(list);
  return others
    .filter((other) => !fixed.has(other))
    .reduce<Expression>((found, other) => logic(found, "or", compare(value, "=", other)), {
      kind: "in",
      type: "boolean",
      operands: [value],
      list,
    });
}

/** Whether the whole of the text matches a pattern that `portablePattern` has accepted. */
export function matches(value: Expression, pattern: string): Expression {
  return { kind: "matches", type: "boolean", operands: [typed(value, ["string", "json"], "a pattern")], pattern };
}

export type Arithmetic = "+" | "-" | "*" | "/" | "%";

export function arithmetic(left: Expression, operator: Arithmetic, right: Expression): Expression {
  if (left.type === "null" || right.type === "null") return NULL;
  if (isNumber(left.type) && isNumber(right.type)) {
    const whole = left.type === "integer" && right.type === "integer" && operator !== "/";
    return call(operator, whole ? "integer" : "decimal", left, right);
  }
  const result = timeArithmetic(left, operator, right);
  if (result) return result;
  const message = `cannot apply \`${operator}\` to ${A_VALUE_OF[left.type]} and ${A_VALUE_OF[right.type]}`;
  if (!isTime(left.type) && !isTime(right.type)) throw mismatch(message, left, right);
  throw new RowgateError({ message, hint: "Move a date with an interval, as in `shipped + interval '2 days'`." });
}

function timeArithmetic(left: Expression, operator: Arithmetic, right: Expression): Expression | undefined {
  const additive = operator === "+" || operator === "-";
  if (additive && right.type === "interval") {
    if (left.type === "interval") return call(operator, "interval", left, right);
    if (isTime(left.type)) return shift(left, operator === "-" ? negate(right) : right);
  }
  if (operator === "+" && left.type === "interval" && isTime(right.type)) return shift(right, left);
  if (operator === "*" && [left, right].some(({ type }) => type === "interval")) {
    return [left, right].some(({ type }) => isNumber(type)) ? call("*", "interval", left, right) : undefined;
  }
  if (operator !== "-" || !(isTime(left.type) || isTime(right.type))) return undefined;
  if (isNumber(left.type) || isNumber(right.type)) return undefined;
  const { type, values } = unify([left, right], "subtract");
  return call("-", type === "date" ? "integer" : "interval", ...values);
}

/** A date that moves by whole days stays a date. */
function shift(time: Expression, interval: Expression): Expression {
  const seconds = numberIn(interval);
  if (time.type === "date" && seconds !== undefined && seconds % SECONDS_A_DAY === 0) {
    return call("add_days", "date", time, integer(seconds / SECONDS_A_DAY));
  }
  return call("add_seconds", "timestamp", toTimestamp(time), interval);
}

export function interval({ seconds }: Pick<Duration, "seconds">): Literal {
  return { kind: "literal", type: "interval", value: seconds };
}

export function addMonths(time: Expression, months: number): Expression {
  return call("add_months", typed(time, ["date", "timestamp"], "an interval of months").type, time, integer(months));
}

export function negate(value: Expression): Expression {
  typed(value, ["integer", "decimal", "interval"], "`-`");
  if (value.kind === "literal" && value.value && typeof value.value === "object") {
    return { ...value, value: decimal.negate(value.value) };
  }
  return call("-", value.type, integer(0), value);
}

/** The number that an expression is, if it is written out as one. */
export function numberIn(value: Expression): number | undefined {
  if (value.kind !== "literal" || value.value === null || typeof value.value === "string") return undefined;
  return decimal.toNumber(value.value);
}

export function toText(value: Expression): Expression {
  if (value.type === "interval") throw new RowgateError({ message: "an interval cannot be joined to text" });
  return isText(value.type) || value.type === "null" ? value : call("to_text", "string", value);
}
