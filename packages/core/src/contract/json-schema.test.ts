import Ajv from "ajv";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { contractJsonSchema } from "./json-schema.ts";
import { parseContract } from "./load.ts";

const validate = new Ajv({ allowUnionTypes: true }).compile(contractJsonSchema());

it("is published as it is defined", async () => {
  const text = `${JSON.stringify(contractJsonSchema(), null, 2)}\n`;
  await expect(text).toMatchFileSnapshot("../../../../schemas/contract.schema.json");
});

it.each([
  "columns: { id: }",
  "columns: { id: { unique: keep_first, required: true, values: [NO, 7, true], aliases: [key] } }",
  "columns: { n: { type: integer, gt: 0, on_fail: { gt: warn } }, d: { type: date, min: 2026-01-01, on_fail: block } }",
  "columns: { a: {} }\nmax_quarantined: 10\nwith: { b: b.csv }\nderive: { size: length(a) }",
  "columns: { a: {} }\nchecks: [{ name: c, expect: a <> 'x', where: a is not null, on_fail: warn }]",
  "columns: { a: {} }\nchecks: [{ name: c, unique: [a], keep: first }, { name: d, metric: null_rate(a), max: 1% }]",
  "columns: { a: { type: date } }\nchecks: [{ name: c, freshness: a, max_age: 2d, over: clean }]",
  "columns: { a: {} }\nchecks: [{ name: c, metric: row_count, vs_average: 7, min: 50% }]",
  "columns: { a: {} }\nsla: { every: 1h }\nmonitors: { volume: off, schema: { action: block, ignore: [b] } }",
  "columns: { a: {} }\nsla: { ready_by: 07:00, time_zone: Asia/Kolkata, days: [mon] }",
])("accepts, as the loader does, %j", (body) => {
  const text = `dataset: t\n${body}`;
  expect(validate(parse(text)), JSON.stringify(validate.errors)).toBe(true);
  expect(parseContract(text, "t.yaml").dataset).toBe("t");
});

it.each([
  "owner: me",
  "columns: [a]",
  "columns: { a: {} }\nownr: me",
  "columns: { a: { maximun: 5 } }",
  "columns: { a: { type: int } }",
  "columns: { a: { required: always } }",
  "columns: { a: { unique: keep_last } }",
  "columns: { a: { values: [] } }",
  "columns: { a: { max_length: -1 } }",
  "columns: { a: { on_fail: { type: ignore } } }",
  "columns: { a: {} }\nchecks: [{ expect: a <> 'x' }]",
  "columns: { a: {} }\nchecks: [{ name: c, expect: a <> 'x', unique: [a] }]",
  "columns: { a: {} }\nchecks: [{ name: c, metric: row_count, min: 1, on_fail: quarantine }]",
  "columns: { a: {} }\nchecks: [{ name: c, metric: row_count, vs_average: 0, min: 50% }]",
  "columns: { a: {} }\nsla: { every: 1h, ready_by: 07:00 }",
  "columns: { a: {} }\nmonitors: { volume: quarantine }",
])("refuses, as the loader does, %j", (body) => {
  const text = `dataset: t\n${body}`;
  expect(validate(parse(text))).toBe(false);
  expect(() => parseContract(text, "t.yaml")).toThrow(/^t\.yaml:\d+:\d+/);
});
