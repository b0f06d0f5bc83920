import { expect, it } from "vitest";
import { parseContract } from "../contract/load.ts";
import { evaluate } from "../vector/evaluator.fixture.ts";
import { COLUMN_RULES } from "./registry.ts";

// Each is a column's keys, values that pass, values that fail, and the complaint.
const CASES = [
  ["required: true", ["a", "NA"], [null], "is missing"],
  [
    "values: [NO, 007, 1.10, null]",
    ["NO", "007", "1.10", "null", null],
    ["no", "7", "1.1"],
    'is not one of "NO", "007", "1.10" or "null"',
  ],
  ['values: ["cafe\\u0301"]', ["caf\u00e9"], ["cafe"], 'is not "caf\u00e9"'],
  ["values: [' Paid '], normalize: lower", ["paid"], ["due"], 'is not "paid"'],
  ["values: [ann], pii: true", ["ann"], ["bob"], "is not an allowed value"],
  ["values: [1.10, 2], type: decimal", ["1.1", "2.00"], ["1.11"], "is not 1.10 or 2"],
  ["values: [yes], type: boolean", ["true"], ["false"], "is not true"],
  ["not_values: [1970-01-01], type: date", ["1970-01-02", null], ["1970-01-01"], "is a forbidden value"],
  ["min: 0, type: integer", ["0", null], ["-1"], "is less than 0"],
  ["min: 31/01/2026, type: date, format: dd/MM/yyyy", ["2026-01-31"], ["2026-01-30"], "is before 2026-01-31"],
  [
    "max: 4000000000000000.01, type: decimal",
    ["4000000000000000.01"],
    ["4000000000000000.02"],
    "is greater than 4000000000000000.01",
  ],
  ["gt: 0, type: decimal", ["0.001"], ["0.00"], "is not greater than 0"],
  [
    "lt: 2026-01-31T02:00:00+02:00, type: timestamp",
    ["2026-01-30T23:59:59.9Z"],
    ["2026-01-31"],
    "is not before 2026-01-31T00:00:00Z",
  ],
  ["min_length: 2", ["ab", null], ["😀"], "is shorter than 2 characters"],
  ["max_length: 1", ["😀"], ["ab"], "is longer than 1 character"],
  ["scale: 2, type: decimal", ["1", "1.25", "1.2500"], ["1.255", "-0.001"], "has more than 2 decimal places"],
  ["pattern: AB|CD", ["AB", "CD", null], ["ABx", "xCD", "AB\n"], "does not match `AB|CD`"],
  ["format: email", ["a@example.org", null], ["a@example"], "is not an email address"],
  ["references: customers.id, type: integer", ["1", "2.0", null], ["9"], "is not found in `customers.id`"],
];

it.each(CASES)("checks { %s }", (keys, good, bad, complaint) => {
  const { columns, rules } = parseContract(`dataset: t\ncolumns:\n  c: { ${keys} }`, "t.yaml");
  expect(rules).toMatchObject([{ id: `c.${keys.split(":")[0]}`, complaint }]);
  const cells = [...good, ...bad];
  const results = evaluate(rules[0].holds, { c: [columns[0].type, ...cells] }, ["1", "2"]);
  expect(cells.filter((_, row) => results[row] === "false" || results[row] === "error")).toEqual(bad);
});

it("has a case for every rule", () => {
  expect(new Set(CASES.map(([keys]) => keys.split(":")[0]))).toEqual(new Set(COLUMN_RULES.map(({ key }) => key)));
});
