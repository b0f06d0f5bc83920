import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { parseContract } from "../../contract/load.ts";
import { gateWith, refusalOf } from "../translation.fixture.ts";
import { toOdcs } from "./write.ts";

const table = (body) => `apiVersion: v3.1.0\nkind: DataContract\nschema: [{ name: orders, ${body} }]`;
const property = (body) => table(`properties: [{ name: x, ${body} }]`);

it.each([
  ["logicalType: integer, logicalTypeOptions: { minimum: 1, exclusiveMaximum: 3 }", ["1", "2"], ["0", "3"]],
  ["logicalType: number, logicalTypeOptions: { minimum: 1, exclusiveMinimum: true }", ["1.1"], ["1"]],
  ["logicalType: integer, logicalTypeOptions: { multipleOf: 5, format: u8 }", ["255"], ["7", "260"]],
  ["logicalTypeOptions: { pattern: 'b+' }", ["abc"], ["ac"]],
  ["logicalTypeOptions: { pattern: '^a|b$' }", ["ax", "xb"], ["xa", "bx"]],
  ["physicalType: 'NUMERIC(5,2)', primaryKey: true", ["1"], ["2", "2.0", "x"]],
  [
    "quality: [{ metric: invalidValues, arguments: { validValues: [a, null, 'null'] }, mustBe: 0 }]",
    ["a", "null"],
    ["b"],
  ],
  ["quality: [{ metric: missingValues, arguments: { missingValues: [null, n/a] }, mustBe: 0 }]", ["null"], ["n/a"]],
])("reads the property %s", async (body, good, bad) => {
  const run = await gateWith(property(body), ["x", ...good, ...bad]);
  expect([run.status, Object.keys(run.reasons).map(Number)]).toEqual(["blocked", bad.map((_, i) => good.length + i)]);
});

it.each([
  ["mustBeBetween: [1, 3]", "passed"],
  ["mustBeBetween: [2, 4]", "blocked"],
  ["mustBeGreaterOrEqualTo: 2", "passed"],
  ["mustBeGreaterThan: 2", "blocked"],
  ["mustBe: 3, severity: warning", "warned"],
])("judges two rows by %s", async (operator, status) => {
  const contract = table(`properties: [{ name: x }], quality: [{ metric: rowCount, ${operator} }]`);
  expect((await gateWith(contract, ["x", "a", "b"])).status).toBe(status);
});

it.each([
  [property("requird: true"), "Did you mean `required`?"],
  [property("quality: [{ id: soda_1, type: custom, engine: soda, implementation: x }]"), "`--skip soda_1`"],
  ["apiVersion: v2.2.2\nkind: DataContract", "not version 3"],
])("refuses %s", (contract, words) => {
  expect(refusalOf(contract)).toContain(words);
});

it("wants each property in some JSON record, and a nested one only where its object is", async () => {
  const inner = "logicalType: object, properties: [{ name: zip, required: true }]";
  const contract = table(`properties: [{ name: id }, { name: note }, { name: home, ${inner} }]`);
  expect((await gateWith(contract, ['{"id":"1","note":null,"home":null}'])).status).toBe("passed");
  expect((await gateWith(contract, ['{"id":"1","home":{"zip":"7"}}'])).failed).toEqual(["schema.missing_columns"]);
  const run = await gateWith(contract, ['{"id":"1","note":"a","home":{"zip":"7"}}', '{"id":"2","home":{}}']);
  expect(run.reasons).toEqual({ 1: "home.zip.required" });
});

describe("an export", () => {
  const contract = String.raw`
dataset: orders
max_quarantined: 100%
missing_values: [N/A]
columns:
  id: { required: true, unique: keep_first, pattern: 'A\d|B' }
  code: { values: [NO, 007, 1.10], normalize: upper, on_fail: { values: block } }
  qty: { type: integer, gt: 0, max: 9007199254740993, on_fail: { gt: warn } }
  price: { type: decimal, scale: 2, not_values: [13], pii: true }
  day: { type: date, format: dd/MM/yyyy, min: 01/02/2026 }
derive: { total: qty * price }
checks:
  - { name: small, expect: total < 100, where: qty < 1000 }
  - { name: once, unique: [code, day] }
  - { name: enough, metric: row_count, min: 20, max: 30, on_fail: warn }
sla: { every: 90m }`;
  const { text, unsaid } = toOdcs(parseContract(contract, "orders.yaml"));

  it("flags the same rows when it is read back", async () => {
    const rows = ["id,code,qty,price,day", "A1,no,1,1,01/02/2026", "A1,007,0,1,02/02/2026", "xB,7,1,1.005,31/01/2026"];
    rows.push(
      "N/A,1.10,9007199254740994,13,03/02/2026",
      "B,1.10,9007199254740993,1,03/02/2026",
      "A2,NO,50,2,04/02/2026",
    );
    const [before, after] = [await gateWith(contract, rows), await gateWith(text, rows)];
    expect(Object.keys(before.reasons)).toEqual(["1", "2", "3", "4", "5"]);
    expect([after.reasons, after.status]).toEqual([before.reasons, before.status]);
    expect(parseContract(text, "orders.yaml").sla).toEqual({ everySeconds: 5400 });
  });

  it("uses the standard's own words where it has them, and names the rest", () => {
    const [, code, qty] = parse(text, { version: "1.1" }).schema[0].properties;
    expect(code.quality[0].arguments.validValues).toEqual(["NO", "007", "1.10"]);
    expect(qty.logicalTypeOptions).toEqual({ exclusiveMinimum: 0 });
    expect(unsaid).toEqual(expect.arrayContaining(["derive", "id.unique", "qty.max", "code.normalize", "small"]));
    expect(unsaid).not.toContain("once");
  });
});
