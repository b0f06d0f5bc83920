import { expect, it } from "vitest";
import { gateWith, refusalOf } from "../translation.fixture.ts";

const withField = (field) => JSON.stringify({ fields: [{ name: "x", ...field }] });

it.each([
  [{ type: "integer", constraints: { minimum: 1, exclusiveMaximum: 3 } }, ["1", "2"], ["0", "3", "1.5"]],
  [{ type: "number" }, ["1.5", "4e4"], ['"1,5"', "95%"]],
  [{ type: "number", groupChar: ".", decimalChar: "," }, ['"1.200,5"'], ["1.5"]],
  [{ type: "date" }, ["2026-01-31"], ["31.01.2026"]],
  [{ type: "date", format: "%d.%m.%Y" }, ["31.01.2026", "1.2.2026"], ["2026-01-31"]],
  [{ type: "boolean", trueValues: ["ja"], falseValues: ["nein"] }, ["ja"], ["true"]],
  [{ type: "time", constraints: { maximum: "12:00:00" } }, ["12:00:00"], ["12:00:01", "09:61:00"]],
  [{ type: "array" }, ["[1]"], ["{}", "["]],
  [{ format: "email", constraints: { pattern: "a.*" } }, ["a@b.io"], ["ba@b.io", "a"]],
])("reads the field %j", async (field, good, bad) => {
  const run = await gateWith(withField(field), ["x", ...good, ...bad]);
  expect(Object.keys(run.reasons).map(Number)).toEqual(bad.map((_, i) => good.length + i));
});

it("finds a table invalid for an extra column, a blank row, or a key that is missing or repeated", async () => {
  const schema = "fields: [{ name: a }, { name: b }]\nprimaryKey: [a, b]\nmissingValues: ['', n/a]";
  const run = await gateWith(schema, ["a,b,c", "1,2,", "", "1,2,", "1,n/a,"]);
  expect(run.failed).toEqual(expect.arrayContaining(["schema.extra_columns", "batch.blank_lines"]));
  expect(run.reasons).toEqual({ 0: "primary_key", 1: "primary_key", 2: "b.required" });
});

it("reads a resource that has no header, and its own clean output again", async () => {
  const resource =
    "sources: []\ndialect: { header: false }\nschema: { fields: [{ name: a }, { name: n, type: integer }] }";
  const run = await gateWith(resource, ["x,y|1", "z|2"]);
  expect([run.status, run.clean]).toEqual(["passed", 'a,n\n"x,y",1\nz,2\n']);
  expect((await gateWith(resource, run.clean.trim().split("\n"))).clean).toBe(run.clean);
});

it("names a constraint that cannot run, even when it is the loader that refuses it", () => {
  expect(refusalOf(withField({ constraints: { jsonSchema: {} } }))).toContain("the rule `x.jsonSchema` cannot run");
  expect(refusalOf(withField({ constraints: { pattern: "(?=a)b" } }))).toMatch(/`x.pattern` cannot run: .*look-ahead/);
});

it("takes NaN and INF for no numbers, and for missing where the schema lists them", async () => {
  const schema = (more) => JSON.stringify({ fields: [{ name: "x", type: "number" }], ...more });
  const rows = ["x", "1.5", "NaN", "INF", "-INF"];
  expect((await gateWith(schema(), rows)).reasons).toEqual({ 1: "x.type", 2: "x.type", 3: "x.type" });
  expect((await gateWith(schema({ missingValues: ["", "NaN", "INF", "-INF"] }), rows)).reasons).toEqual({});
});
