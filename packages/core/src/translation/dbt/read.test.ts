import { expect, it } from "vitest";
import { parseContract } from "../../contract/load.ts";
import { gateWith, refusalOf } from "../translation.fixture.ts";

const model = (body) => `version: 2\nmodels:\n  - name: orders\n    ${body.trim()}\n`;
const onColumn = (...tests) => model(`columns: [{ name: x, data_tests: [${tests}] }]`);

it("blocks for one bad row, and passes nulls and an empty table as dbt does", async () => {
  const schema = model("columns: [{ name: x, tests: [unique, { accepted_values: { values: [a, b] } }] }, { name: y }]");
  const run = await gateWith(schema, ["x,z", "a,1", ",1", ",1", "b,1", "b,1", "c,1"]);
  expect([run.status, run.reasons]).toEqual(["blocked", { 3: "x.unique", 4: "x.unique", 5: "x.values" }]);
  expect((await gateWith(schema, ["x"])).status).toBe("passed");
});

it.each([
  "{ accepted_values: { values: [a], severity: warn } }",
  "{ accepted_values: { arguments: { values: [a] }, config: { severity: WARN } } }",
  "{ test_name: accepted_values, name: known, values: [a], config: { severity: warn } }",
])("only warns for %s", async (test) => {
  expect((await gateWith(onColumn(test), ["x", "b"])).status).toBe("warned");
});

it("limits a test with `where`, on a column that the file does not list", async () => {
  const schema = onColumn(
    "{ not_null: { config: { where: amount > 9 } } }",
    "{ unique: { config: { enabled: false } } }",
  );
  const run = await gateWith(schema, ["x,amount", ",9", ",10", "a,10", "a,10"]);
  expect(run.reasons).toEqual({ 1: "x.not_null" });
});

it.each([
  ["true", { 0: "x.min", 3: "x.max" }],
  ["false", { 0: "x.gt", 1: "x.gt", 2: "x.lt", 3: "x.lt" }],
])("reads a range with `inclusive: %s`", async (inclusive, reasons) => {
  const schema = onColumn(`{ dbt_utils.accepted_range: { min_value: 2, max_value: 10, inclusive: ${inclusive} } }`);
  expect((await gateWith(schema, ["x", "1.5", "2", "10", "11", "9"])).reasons).toEqual(reasons);
});

it("types columns by their use in expressions", async () => {
  const schema = model(`tests:
      - dbt_utils.expression_is_true: { expression: net + tax = total, where: "paid_on > '2026-01-31'" }
      - dbt_utils.unique_combination_of_columns: { combination_of_columns: [net, tax] }`);
  const run = await gateWith(schema, [
    "net,tax,total,paid_on",
    "1,2,3.0,2026-02-01",
    "1,3,5,2026-02-01",
    "1,4,9,2026-01-31",
  ]);
  expect(run.reasons).toEqual({ 1: "expression_is_true" });
});

it("keeps both of two tests of one kind on a column", async () => {
  const schema = onColumn("{ unique: { where: x <> 'a' } }", "{ unique: { severity: warn } }");
  expect((await gateWith(schema, ["x", "a", "a"])).failed).toEqual(["x.unique_2"]);
});

it("never compares columns of unknown types as text", () => {
  const schema = model("tests: [{ dbt_utils.expression_is_true: { expression: low <= high } }]");
  expect(refusalOf(schema)).toMatch(/the order of `low` depends on its type\n.*`data_type`/);
});

it("names a test that cannot run, and shows it as skipped when told to", async () => {
  const schema = onColumn("not_null", "is_even");
  expect(refusalOf(schema)).toMatch(/^table.yaml:4:\d+ {2}the rule `x.is_even` cannot run.*\n.*`--skip x.is_even`/);
  const { text } = parseContract(schema, "schema.yml", { skip: ["x.is_even"] });
  const run = await gateWith(text, ["x", "1"]);
  expect(run.checks.filter(({ outcome }) => outcome === "skipped").map(({ id }) => id)).toEqual(["x.is_even"]);
});

it.each([
  ["{ not_null: { where: \"day > {{ var('start') }}\" } }", "Jinja"],
  ["{ not_null: { where: \"soundex(x) = 'A1'\" } }", "soundex"],
  ["{ dbt_utils.accepted_range: { min_vlaue: 1 } }", "Did you mean `min_value`?"],
])("refuses %s", (test, words) => {
  expect(refusalOf(onColumn(test))).toContain(words);
});

it("picks one table of several, and checks a source's freshness", async () => {
  const schema = `sources:
  - name: shop
    loaded_at_field: loaded_at
    freshness: { warn_after: { count: 1, period: day }, error_after: { count: 3, period: day } }
    tables: [{ name: orders }, { name: refunds }]`;
  expect(refusalOf(schema)).toContain("`--dataset`: `orders` or `refunds`");
  const run = await gateWith(schema, ["loaded_at", "2026-08-03 00:00:00"], { dataset: "refunds" });
  expect([run.dataset, run.failed]).toEqual(["refunds", ["freshness.warn_after"]]);
});

it("accepts listed booleans in any spelling", async () => {
  const run = await gateWith(onColumn("{ accepted_values: { values: [true] } }"), ["x", "TRUE", "True", "t", "False"]);
  expect(run.reasons).toEqual({ 3: "x.values" });
});

it.each(["tags: [finance, PII]", "config: { tags: pii }", "meta: { contains_pii: true }"])(
  "takes %s for `pii`",
  (mark) => {
    expect(parseContract(model(`columns: [{ name: x, ${mark} }]`), "schema.yml").columns[0].pii).toBe(true);
  },
);
