import { expect, it } from "vitest";
import { check, lines } from "./gate.fixture.ts";

const columns = { id: { unique: "keep_first" }, n: { type: "integer" } };

it("keeps a copy in the quarantine through every repair, until its key is changed", async () => {
  const batch = await check(columns, lines("id,n", "A,1", "A,2", "B,3", "B,x", "C,y"));
  const first = await check(columns, batch.quarantineText.replace(",B,x,", ",B,4,").replace(",C,y,", ",C,5,"));
  expect([first.clean, first.reasonsByRow]).toEqual([lines("id,n", "C,5"), { 0: ["id.unique"], 1: ["id.unique"] }]);
  expect(first.quarantine[0]._details).toBe('id "A" repeats a row that was kept');

  const second = await check(columns, first.quarantineText.replace(",A,2,", ",A2,2,"));
  expect([second.clean, second.reasonsByRow]).toEqual([lines("id,n", "A2,2"), { 1: ["id.unique"] }]);
});

it("knows a key of several columns after a spreadsheet has dropped its last zeros", async () => {
  const parts = { who: {}, amount: { type: "decimal" } };
  const contract = { checks: [{ name: "once", unique: ["who", "amount"], keep: "first" }] };
  const rows = ["a,10.50", "b,3.00", "c,10"];
  const batch = await check(parts, lines("who,amount", ...rows, ...rows), { contract });
  const saved = batch.quarantineText.replace(",10.50,", ",10.5,").replace(",3.00,", ",3,").replace(",c,10,", ",c,1,");
  expect((await check(parts, saved, { contract })).clean).toBe(lines("who,amount", "c,1"));
});

it("lets a copy through once its reason is deleted", async () => {
  const batch = await check(columns, lines("id,n", "A,1", "A,2"));
  expect((await check(columns, batch.quarantineText.replace("id.unique", ""))).clean).toBe(lines("id,n", "A,2"));
});

it("takes the one copy that is left of a key whose copies were all set aside", async () => {
  const strict = { ...columns, id: { unique: true } };
  const batch = await check(strict, lines("id,n", "A,1", "A,2"));
  expect((await check(strict, batch.quarantineText.replace(/.*,A,1,\n/, ""))).clean).toBe(lines("id,n", "A,2"));
});
