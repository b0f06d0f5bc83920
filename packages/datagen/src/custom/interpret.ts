// The meaning of an expression, one row at a time. It is written apart from the engine on purpose: the generator
// must know what it has broken without asking the thing that it is used to test.

import type { Value } from "@rowgate/core";
import { type Call, type Comparison, columnsOf, type Expression, type Operator, type Test } from "@rowgate/core/tree";
import {
  addMonths,
  calendarDate,
  type Decimal,
  decimal,
  FIRST_DAY,
  LAST_DAY,
  printValue,
  SECONDS_A_DAY,
} from "@rowgate/core/values";

/** What dividing by zero, or leaving the calendar, gives. It is no value, as those hold booleans as 1 and 0. */
export const FAILED = false;
export type Result = Value | null | typeof FAILED;

export const TRUE = decimal.of(1);
const FALSE = decimal.ZERO;
const A_DAY = decimal.of(SECONDS_A_DAY);

export interface Scope {
  cell(index: number): Value | null;
  now: Decimal;
  exists(node: Extract<Test, { kind: "exists" }>, value: Value): boolean;
}

export function isDecimal(result: Result): result is Decimal {
  return typeof result === "object" && result !== null;
}

export function is(result: Result, truth: boolean): boolean {
  return isDecimal(result) && (result.units !== 0n) === truth;
}

export function wholeOf(value: Decimal): number {
  return Number(decimal.floor(value).units);
}

/** Equal values have equal keys. */
export function keyOf(value: Value): string {
  return typeof value === "string" ? value : decimal.print(decimal.reduce(value));
}

export const CASES = {
  lower: (text: string) => text.toLowerCase(),
  upper: (text: string) => text.toUpperCase(),
  title: (text: string) =>
    text.toLowerCase().replace(/[\p{L}\p{M}\p{N}]+(['’][\p{L}\p{M}\p{N}]+)*/gu, (word) => {
      const [first, ...rest] = word;
      return first.toUpperCase() + rest.join("");
    }),
};

export const ORDERS: Record<Comparison, readonly number[]> = {
  "=": [0],
  "<>": [-1, 1],
  "<": [-1],
  "<=": [-1, 0],
  ">": [1],
  ">=": [0, 1],
};

export function isComparison(operator: Operator): operator is Comparison {
  return operator in ORDERS;
}

function truth(holds: boolean): Decimal {
  return holds ? TRUE : FALSE;
}

function orderOf(a: Value, b: Value): number {
  if (isDecimal(a) && isDecimal(b)) return decimal.compare(a, b);
  return a === b ? 0 : Buffer.compare(Buffer.from(String(a)), Buffer.from(String(b)));
}

function memoized<Key extends object, Made>(make: (key: Key) => Made): (key: Key) => Made {
  const known = new WeakMap<Key, Made>();
  return (key) => {
    const made = known.get(key) ?? make(key);
    known.set(key, made);
    return made;
  };
}

export const regExpOf = memoized(({ pattern }: { pattern: string }) => new RegExp(`^(?:${pattern})$`, "u"));
export const columnsIn = memoized((node: Expression) => columnsOf(node));
const keysOf = memoized(
  ({ list }: Extract<Test, { kind: "in" }>) => new Set(list.map(({ value }) => keyOf(value ?? ""))),
);

export function interpret(root: Expression, scope: Scope): Result {
  // `coalesce` and `greatest` name their operands several times over, in choices within choices.
  let choices: Map<Expression, Result> | undefined;

  function resultOf(node: Expression): Result {
    if (node.kind === "column") return scope.cell(node.index);
    if (node.kind === "literal") return node.value;
    if (node.kind === "call" && node.operator === "if") {
      choices ??= new Map();
      if (!choices.has(node)) choices.set(node, choose(node.operands));
      return choices.get(node) ?? null;
    }
    const operands = node.operands.map(resultOf);
    if (node.kind === "call" && (node.operator === "and" || node.operator === "or")) {
      const decisive = node.operator === "or";
      if (operands.some((side) => is(side, decisive))) return truth(decisive);
    }
    if (operands.includes(FAILED)) return FAILED;
    if (node.kind === "call" && node.operator === "is_null") return truth(operands[0] === null);
    const values = operands.filter((operand): operand is Value => operand !== null);
    if (values.length < operands.length) return null;
    if (node.kind === "call") return node.operator === "now" ? scope.now : apply(node, values);
    if (node.kind === "exists") return truth(scope.exists(node, values[0]));
    return truth(node.kind === "in" ? keysOf(node).has(keyOf(values[0])) : regExpOf(node).test(String(values[0])));
  }

  function choose([condition, then, otherwise]: Expression[]): Result {
    const decided = resultOf(condition);
    return decided === FAILED ? FAILED : resultOf(is(decided, true) ? then : otherwise);
  }

  return resultOf(root);
}

function apply(node: Call, values: Value[]): Result {
  if (isComparison(node.operator)) return truth(ORDERS[node.operator].includes(orderOf(values[0], values[1])));
  const numbers = values.filter(isDecimal);
  const texts = values.filter((value) => typeof value === "string");
  return texts.length > 0 ? applyToText(node, texts, numbers.map(wholeOf)) : applyToNumbers(node, numbers);
}

function applyToText({ operator }: Call, [a, b, c]: string[], [from, length]: number[]): Result {
  switch (operator) {
    case "lower":
    case "upper":
    case "title":
      return CASES[operator](a);
    case "length":
      return decimal.of([...a].length);
    case "trim":
      return a.trim();
    case "concat":
      return a + b;
    case "substring":
      return [...a].slice(Math.max(from - 1, 0), Math.max(from - 1 + length, 0)).join("");
    case "replace":
      return b === "" ? a : a.split(b).join(c);
    case "contains":
      return truth(a.includes(b));
    case "starts_with":
      return truth(a.startsWith(b));
    case "ends_with":
      return truth(a.endsWith(b));
    default:
      throw new TypeError(`${operator} takes no text`);
  }
}

function applyToNumbers({ operator, operands, type }: Call, [a, b]: Decimal[]): Result {
  const unitsADay = type === "date" ? 1 : SECONDS_A_DAY;
  const dayOf = (time: Decimal, units = unitsADay) => Math.floor(wholeOf(time) / units);
  const inCalendar = (time: Decimal) => (dayOf(time) >= FIRST_DAY && dayOf(time) <= LAST_DAY ? time : FAILED);
  switch (operator) {
    case "and":
    case "or":
    case "seconds":
      return a;
    case "not":
      return truth(is(a, false));
    case "+":
      return decimal.add(a, b);
    case "-":
      return decimal.subtract(a, b);
    case "*":
      return decimal.multiply(a, b);
    case "/":
      return b.units === 0n ? FAILED : decimal.divide(a, b);
    case "%":
      return b.units === 0n ? FAILED : decimal.remainder(a, b);
    case "abs":
      return a.units < 0n ? decimal.negate(a) : a;
    case "round":
      return decimal.round(a, wholeOf(b));
    case "floor":
      return decimal.floor(a);
    case "to_text":
      return printValue(a, operands[0].type);
    case "to_date":
      return decimal.of(dayOf(a, SECONDS_A_DAY));
    case "to_timestamp":
      return decimal.multiply(a, A_DAY);
    case "add_days":
    case "add_seconds":
      return inCalendar(decimal.add(a, b));
    case "add_months":
      return inCalendar(decimal.add(a, decimal.of((addMonths(dayOf(a), wholeOf(b)) - dayOf(a)) * unitsADay)));
    case "year":
    case "month":
    case "day":
      return decimal.of(calendarDate(wholeOf(a))[operator]);
    default:
      throw new TypeError(`${operator} takes no numbers`);
  }
}
