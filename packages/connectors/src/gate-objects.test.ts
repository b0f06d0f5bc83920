import { defineContract } from "@rowgate/core";
import { expect, it } from "vitest";
import { gateObjects } from "./gate-objects.ts";

const gate = (columns, records, more) =>
  gateObjects(records, { contract: defineContract({ dataset: "d", max_quarantined: "100%", columns }), ...more });

it("does not take what JSON cannot spell for a missing value", async () => {
  const records = [{ n: Number.NaN }, { n: -Infinity }, { at: new Date("never") }, { n: undefined }, undefined];
  const { clean, quarantine } = await gate({ n: { type: "decimal" }, at: { type: "timestamp" } }, records);
  expect(clean).toEqual([{}]);
  expect(quarantine.map(({ reasons }) => reasons)).toEqual([["n.type"], ["n.type"], ["at.type"], ["record.malformed"]]);
});

it("takes no number for text, though JSON cannot spell it", async () => {
  const records = [Number.NaN, Infinity, new Date("never"), 7n, "NaN"].map((name) => ({ name }));
  const { clean, quarantine } = await gate({ name: {} }, records);
  expect(clean).toEqual([{ name: "NaN" }]);
  expect(quarantine.map(({ details }) => details)).toEqual([
    "name NaN is not text",
    "name Infinity is not text",
    "name Invalid Date is not text",
    "name 7 is a JSON number, not text",
  ]);
});

it("gives back such a number as it was, from a column that the contract does not name", async () => {
  const records = [{ id: "a", ratio: Number.NaN, bounds: [-Infinity, Infinity] }];
  expect((await gate({ id: {} }, records)).clean).toEqual(records);
});

it("gives a number back as text if a double cannot hold it", async () => {
  const { clean } = await gate({ id: { type: "integer" } }, [{ id: 9007199254740993n }, { id: 9007199254740991 }]);
  expect(clean).toEqual([{ id: "9007199254740993" }, { id: 9007199254740991 }]);
});

it("looks keys up in an array", async () => {
  const run = await gate({ "-id": { references: "known.id" } }, [{ "-id": "a" }, { "-id": "b" }], {
    with: { known: [{ id: "a" }] },
  });
  expect(run.quarantine).toMatchObject([{ row: 1, reasons: ["-id.references"], record: { "-id": "b" } }]);
});
