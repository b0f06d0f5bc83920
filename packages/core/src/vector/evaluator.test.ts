import { describe, expect, it } from "vitest";
import { parseExpression } from "../expression/parse.ts";
import { evaluate, NOW, scopeOf } from "./evaluator.fixture.ts";
import { Evaluator } from "./evaluator.ts";
import { ERROR, FALSE, INVALID, Numbers, TextStore, Texts, TRUE, UNKNOWN } from "./vectors.ts";

describe("logic", () => {
  const pairs = {
    a: ["boolean", "t", "t", "t", "f", "f", "f", null, null, null],
    b: ["boolean", "t", "f", null, "t", "f", null, "t", "f", null],
  };
  const truths = (letters) => [...letters].map((letter) => ({ T: "true", F: "false", "?": null })[letter]);

  it.each([
    ["a and b", "TF?FFF?F?"],
    ["a or b", "TTTTF?T??"],
    ["not a", "FFFTTT???"],
    ["a = b", "TF?FT????"],
    ["a is null", "FFFFFFTTT"],
    ["a is not true", "FFFTTTTTT"],
    ["a is false", "FFFTTTFFF"],
    ["a is distinct from b", "FTTTFTTTF"],
    ["a is not distinct from b", "TFFFTFFFT"],
    ["coalesce(a, b)", "TTTFFFTF?"],
    ["case when a then b end", "TF???????"],
    ["a in (b, false)", "TF?TTT???"],
  ])("has SQL's three values in %s", (source, letters) => {
    expect(evaluate(source, pairs)).toEqual(truths(letters));
  });

  it.each([
    ["6 / n > 1", ["true", "error", null]],
    ["n = 0 or 6 / n > 1", ["true", "true", null]],
    ["6 / n > 1 and n <> 0", ["true", "false", null]],
    ["case when n <> 0 then 6 % n else -1 end", ["0", "-1", "-1"]],
    ["coalesce(6 % n, 9)", ["0", "error", "9"]],
    ["6 % nullif(n, 0)", ["0", null, null]],
    ["'n=' || 6 % n", ["n=0", "error", null]],
  ])("lets a division by zero decide %s only where it matters", (source, results) => {
    expect(evaluate(source, { n: ["integer", "2", "0", null] })).toEqual(results);
  });
});

it.each([
  ["1 + 2 * 3", "7"],
  ["(1 + 2) * 3 - -1", "10"],
  ["10 - 3 - 2", "5"],
  ["0.1 + 0.2 = 0.3", "true"],
  ["1.50 + 1", "2.50"],
  ["1.50 * 2.0", "3.000"],
  ["2 / 3", "0.666666666666666667"],
  ["-7 % 3", "-1"],
  ["5.5 % 2", "1.5"],
  ["round(1.005, 2)", "1.01"],
  ["round(-2.5)", "-3"],
  ["round(-0.004, 2)", "0.00"],
  ["round(7, 2)", "7.00"],
  ["round(1250, -2)", "1300"],
  ["floor(-1.5) || ' ' || ceil(-1.5) || ' ' || ceiling(1.01)", "-2 -1 2"],
  ["abs(-91000000000000000001)", "91000000000000000001"],
  ["least(3, null, 2.5)", "2.5"],
  ["greatest('a', 'b', null)", "b"],
  ["1.50 in (2, 1.5)", "true"],
  ["2 not between 1 and 3", "false"],
  ["not 1 = 2 and true", "true"],
  ["case 2 when 1 then 'one' when 2 then 'two' else 'many' end", "two"],
  ["null + 1", null],

  ["length('é😀')", "2"],
  ["upper('straße') || lower('ÀB')", "STRASSEàb"],
  ["title('o''neil mc-DONALD 3rd') || title(' élan d’or')", "O'neil Mc-Donald 3rd Élan D’or"],
  ["trim('\u00a0 a b\t')", "a b"],
  ["replace('a.b.c', '.', '$&')", "a$&b$&c"],
  ["substring('é😀cd', 2, 2)", "😀c"],
  ["substring('abc', 2) || substring('abc', 0) || substring('abc', 0, 2) || substr('abc', 9)", "bcabca"],
  ["left('abc', 2) || right('abc', 2) || right('abc', 9)", "abbcabc"],
  ["concat('a', null, 1.50, date '2026-01-31', true)", "a1.502026-01-31true"],
  ["'a' || null", null],
  ["contains('abc', 'b') and starts_with('abc', 'a') and not ends_with('abc', 'b')", "true"],
  ["'B' < 'a' and 'a' < 'ab' and '\uffff' < '😀'", "true"],
  ["'a.c' like 'a._' and 'abc' not like 'a.c' and '😀' like '_'", "true"],
  ["'50%' like '%\\%' and '50' not like '%\\%'", "true"],
  ["'ÉCOLE' ilike 'éc%'", "true"],
  ["matches('ab', 'a|ab') and not matches('abc', 'a|ab')", "true"],

  ["date '2024-03-01' - date '2024-02-01'", "29"],
  ["date '2026-01-31' + interval '1 month'", "2026-02-28"],
  ["date '2024-02-29' - interval '1 year'", "2023-02-28"],
  ["date '2026-01-31' + interval '1 week'", "2026-02-07"],
  ["date '2026-01-31' + interval '36 hours'", "2026-02-01T12:00:00Z"],
  ["date '2026-01-31' + 2 * interval '1 day'", "2026-02-02T00:00:00Z"],
  ["timestamp '2026-01-31 10:00:00.25+02:00' + interval '1 month 1s'", "2026-02-28T08:00:01.25Z"],
  ["timestamp '1969-12-31 23:59:59.123456789'", "1969-12-31T23:59:59.123456789Z"],
  ["date(timestamp '1969-12-31 23:59:59.5')", "1969-12-31"],
  ["date '9999-12-31' + interval '1 day'", "error"],
  ["date '2026-01-31' - interval '5000 years'", "error"],
  ["date '2026-01-31' = timestamp '2026-01-31 00:00:00'", "true"],
  ["now()", NOW],
  ["current_date", "2026-08-05"],
  ["year(now()) || '/' || month(now()) || '/' || day(now()) || ' ' || hour(now())", "2026/8/5 2"],
  ["seconds(now() - today())", "9000"],
  ["now() - '2026-08-05' between interval '2h' and interval '3h'", "true"],
])("evaluates %s to %s", (source, result) => {
  expect(evaluate(source)).toEqual([result]);
});

it("finds each cell's text among cells of other widths", () => {
  const table = { s: ["string", "😀x", null, "éx", "", "xx", "x😀"] };
  expect(evaluate("s like '_x'", table)).toEqual(["true", null, "true", "false", "true", "false"]);
});

it("fails a product that would grow without end", () => {
  const huge = { n: ["decimal", "1e90", "1e-90", "2"] };
  expect(evaluate("n * n * n * n", huge)).toEqual(["error", "error", "16"]);
});

it("carries nothing over from one chunk to the next", () => {
  const store = new TextStore();
  const [n, s] = [new Numbers(2), new Texts(store, 2)];
  const evaluator = new Evaluator({ store, capacity: 2, columns: [n, s] });
  const truths = evaluator.truths(
    parseExpression("10 % n = 0 and upper(s) = 'A'", scopeOf({ n: ["integer"], s: ["string"] })),
  );
  const run = (rows) => {
    store.length = 0;
    rows.forEach(([units, text, state = 0], row) => {
      n.set(row, { units, scale: 0 });
      n.state[row] = state;
      s.set(row, text);
    });
    evaluator.run(rows.length);
    return [...truths.subarray(0, rows.length)];
  };
  expect(
    run([
      [0n, "a"],
      [10n ** 30n, "a"],
    ]),
  ).toEqual([ERROR, FALSE]);
  expect(
    run([
      [5n, "a"],
      [5n, "a", INVALID],
    ]),
  ).toEqual([TRUE, UNKNOWN]);
  expect(run([[5n, "other"]])).toEqual([FALSE]);
});
