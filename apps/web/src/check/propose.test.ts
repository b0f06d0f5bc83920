import { gateBytes, parseContract } from "@rowgate/core";
import { expect, it } from "vitest";
import { proposeContract } from "./propose.ts";

it.each([
  [
    "names that YAML would read as something else",
    "a.csv",
    'null,1,"a: b",__proto__,#x\nq,2,r,s,t\n',
    ["null", "1", "a: b", "__proto__", "#x"],
  ],
  ["a title above the header", "b.csv", "Stock report\n\nsku;qty\nA;1\n", ["sku", "qty"]],
  ["names that differ only in case", "???.csv", "id,Qty,qty\n0,1,2\n", ["id"]],
  ["a name that comes twice", "c.csv", "id,note,note\n1,a,b\n", ["id"]],
  ["a column with no name", "d.csv", ",qty\n0,2\n", ["qty"]],
  ["nested keys", "e.jsonl", '{"id":1,"user":{"name":"A"}}\n', ["id", "user"]],
  ["a title that a spreadsheet padded", "g.csv", "Stock,,\n,,\nsku,qty,bin\nA,1,x\n", ["sku", "qty", "bin"]],
  ["more than its sample", "h.csv", `id,name\n${'1,"Zoë, A"\n'.repeat(400_000)}`, ["id", "name"]],
  ["a long JSON array", "i.json", `[${'{"id":100000000},'.repeat(300_000)}{"id":1}]\n`, ["id"]],
  ["one column", "f.csv", "id\n1\n2\n", ["id"]],
])("proposes a contract that its own file passes, given %s", async (_, name, text, columns) => {
  const bytes = new TextEncoder().encode(text);
  const contract = parseContract(await proposeContract(bytes, name), "contract");
  expect(contract.columns.map(({ name }) => name)).toEqual(columns);
  expect((await gateBytes(bytes, { contract, name })).report.status).toBe("passed");
});

it("says that an empty file has no columns", async () => {
  await expect(proposeContract(new Uint8Array(), "a.csv")).rejects.toThrow("no columns");
});
