import fc from "fast-check";
import { expect, it } from "vitest";
import { evaluate, scopeOf } from "../vector/evaluator.fixture.ts";
import { FUNCTIONS } from "./functions.ts";
import { parseExpression } from "./parse.ts";
import { ExpressionError } from "./tokens.ts";
import { columnsOf } from "./tree.ts";

const table = {
  qty: ["integer", "2", null],
  price: ["decimal", "1.50", null],
  note: ["string", "hi", null],
  day: ["date", "2026-01-31", null],
  at: ["timestamp", "2026-01-31T09:30:00Z", null],
  paid: ["boolean", "true", null],
  'size "in"': ["integer", "1", null],
  "user.email": ["string", "a", null],
  größe: ["integer", "1", null],
};
const scope = scopeOf(table);

function faultOf(source) {
  try {
    parseExpression(source, scope);
  } catch (error) {
    if (error instanceof ExpressionError) return error;
    throw error;
  }
  return undefined;
}

it.each([
  ["qty * 2", "integer"],
  ["qty / 2", "decimal"],
  ["qty * price", "decimal"],
  ["round(price)", "integer"],
  ["coalesce(qty, price)", "decimal"],
  ["day - day", "integer"],
  ["at - day", "interval"],
  ["day + interval '2 days'", "date"],
  ["day + interval '2 hours'", "timestamp"],
  ["coalesce(day, '2026-01-01')", "date"],
  ["note || qty", "string"],
  ["day(day) = 31 -- a column may share a function's name", "boolean"],
  ["QTY == 1 AND Note != 'it''s'", "boolean"],
])("gives %s the type %s", (source, type) => {
  expect(parseExpression(source, scope).type).toBe(type);
});

it("finds quoted, dotted and accented names", () => {
  const tree = parseExpression('"size ""in""" + length(user.email) + gro\u0308ße', scope);
  expect(columnsOf(tree)).toEqual([6, 7, 8]);
});

// `^` marks where the problem is placed.
it.each([
  ["qty > 0 and ^pric > 0", "unknown column `pric`\n  Did you mean `price`?"],
  ['note = ^"paid in full"', "Text takes single quotes."],
  ['^"QTY" > 0', "unknown column `QTY`"],
  ["note ^> 5", "cannot compare text with an integer"],
  ["note ^> 5", "A column is text unless it has a `type`."],
  ["day ^+ 1", "Move a date with an interval"],
  ["day ^> '31/01/2026'", "Write dates as 2026-01-31"],
  ["qty ^and paid", "`and` takes true or false, not an integer"],
  ["note ^= null", "Use `is [not] null`."],
  ["note ^in ('a', null)", "Use `is [not] null`."],
  ["^lenght(note)", "Did you mean `length`?"],
  ["^constructor(note)", "unknown function `constructor`"],
  ["^length(qty)", "`length` takes text or JSON, not an integer"],
  ["^round()", "`round` takes 1 or 2 arguments"],
  ["^round(price, qty)", "must be written out"],
  ["note ^like note", "a pattern must be written out"],
  ["at - day > ^interval '1 month'", "no fixed length"],
  ["day + ^interval '2 fortnights'", "is not an interval"],
  ["case when ^paid then 1 else 'x' end", "cannot mix"],
  ["(qty > 0^", "expected `)`, found the end"],
  ["qty >^", "expected a value, found the end"],
  ["qty ^price", 'as in "unit price"'],
  ["1 < qty ^< 5", "expected an operator"],
  ["paid ^&& paid", "Write `and`, `or` and `not`"],
  ["note = ^‘a’", "straight single quotes"],
  ["note = ^'open", "never closed"],
])("refuses %s", (marked, says) => {
  const fault = faultOf(marked.replace("^", ""));
  expect(fault?.message).toContain(says);
  expect(fault.offset).toBe(marked.indexOf("^"));
});

it.each(["(", "abs(", "-(", "not ", "1 + ", "1 + (", "paid or ", "case when paid then ", "qty in ("])(
  "refuses %j over and over without running out of stack",
  (opening) => {
    expect(faultOf(`${opening.repeat(20_000)}qty`).message).toContain("nested too deeply");
  },
);

it("takes long lists and long chains", () => {
  const numbers = Array.from({ length: 5000 }, (_, i) => i);
  expect(evaluate(`qty in (${numbers})`, table)).toEqual(["true", null]);
  expect(
    evaluate(
      numbers
        .slice(0, 400)
        .map((n) => `qty = ${n}`)
        .join(" or "),
      table,
    ),
  ).toEqual(["true", null]);
});

it("refuses or else evaluates any expression, whatever the types of its parts", () => {
  const leaves = ["qty", "price", "note", "day", "at", "paid", "null", "0", "'2026-01-01'", "interval '1 day'"];
  const operators = ["+", "-", "*", "/", "%", "||", "=", "<", "and", "or", "like", "ilike", "is distinct from"];
  const { any } = fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(...leaves),
      fc.tuple(tie("any"), fc.constantFrom(...operators), tie("any")).map((parts) => `(${parts.join(" ")})`),
      fc
        .tuple(fc.constantFrom("-", "not", ...Object.keys(FUNCTIONS)), fc.array(tie("any"), { maxLength: 3 }))
        .map(([name, values]) => `${name}(${values})`),
      fc.tuple(tie("any"), tie("any"), tie("any")).map(([a, b, c]) => `case when ${a} then ${b} else ${c} end`),
      fc.tuple(tie("any"), tie("any")).map(([a, b]) => `(${a} in (${b}))`),
      tie("any").map((time) => `(${time} + interval '1 month')`),
    ),
  }));
  const accepted = fc.sample(any, { seed: 7, numRuns: 20_000 }).filter((source) => !faultOf(source));
  expect(new Set(accepted).size).toBeGreaterThan(300);
  for (const source of new Set(accepted)) expect(() => evaluate(source, table), source).not.toThrow();
});
