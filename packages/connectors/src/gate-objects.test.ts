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
