import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { gate, ledgerOf } from "../../test/gate.ts";
import { SCENARIOS } from "../choices.ts";
import { generateBatch } from "../generate.ts";

const NAMES = Object.keys(SCENARIOS);
const SEEDS = Array.from({ length: 200 }, (_, seed) => seed);

function countBy(items, keyOf) {
  const counts = {};
  for (const item of items) counts[keyOf(item)] = (counts[keyOf(item)] ?? 0) + 1;
  return counts;
}

const made = new Map();
function batchesOf(name) {
  if (!made.has(name)) made.set(name, Promise.all(SEEDS.map((seed) => generateBatch(name, { seed }))));
  return made.get(name);
}

/** The rule that should catch each kind. */
const RULES = {
  orders: {
    missing_id: "order_id.required",
    duplicate: "order_id.unique",
    negative_amount: "amount.min",
    bad_status: "status.values",
    bad_date: "order_date.type",
  },
  payments: {
    missing_id: "payment_id.required",
    duplicate: "payment_id.unique",
    bad_qty: "qty.gt",
    bad_method: "method.values",
    wrong_total: "total_matches",
  },
  tickets: {
    missing_id: "id.required",
    short_body: "body.min_length",
    bad_priority: "priority.values",
    bad_email: "email.format",
    malformed: "record.malformed",
  },
  shop: { orphan: "customer_id.references", copy: "order_id.unique", missing_amount: "priced_when_paid" },
  signups: { missing_email: "email.required", copy: "email.unique" },
};

async function expectAgreement(name, batch) {
  const { report, reasons } = await gate(batch);
  const defects = batch.truth.defects.map(({ row, kind }) => ({ row, kind: RULES[name][kind] }));
  expect(reasons, `seed ${batch.seed}`).toEqual(ledgerOf({ defects }));
  expect(report).toMatchObject({ published: true, rows: { received: batch.rows, quarantined: batch.bad } });
}

describe.each(NAMES)("the gate, on %s,", (name) => {
  it("quarantines exactly the ledger's rows, for the ledger's reasons, on 200 seeds", async () => {
    for (const batch of await batchesOf(name)) await expectAgreement(name, batch);
  });

  it.each([
    ...[1, 2, 3, 10, 37, 20_000].map((rows) => ({ rows })),
    { format: "csv" },
    { format: "jsonl" },
    { dirt: 0 },
    { dirt: 5 },
  ])("agrees with %o too", async (options) => {
    await expectAgreement(name, await generateBatch(name, { seed: 1, ...options }));
  });
});

describe("orders", () => {
  it("has 12, 20, 15, 13 and 9 defects in 68 rows, on every seed", async () => {
    for (const { truth, batch } of await batchesOf("orders")) {
      expect(countBy(truth.defects, ({ kind }) => kind)).toEqual({
        missing_id: 12,
        duplicate: 20,
        negative_amount: 15,
        bad_status: 13,
        bad_date: 9,
      });
      expect([ledgerOf(truth).size, truth.rows, batch.split("\n").length]).toEqual([68, 1000, 1002]);
    }
  });

  it("spreads its defects evenly over the batch", async () => {
    const rows = (await batchesOf("orders")).flatMap(({ truth }) => [...ledgerOf(truth).keys()]);
    const mean = rows.length / 20;
    const counts = Object.values(countBy(rows, (row) => Math.floor(row / 50)));
    // Chance passes this chi-square, with 19 degrees of freedom, 999 times in 1,000.
    expect(counts.reduce((sum, count) => sum + (count - mean) ** 2 / mean, 0)).toBeLessThan(43.8);
    expect(new Set(rows).size).toBe(1000);
  });

  it("has clean rows that only look wrong", async () => {
    const { batch, truth } = await generateBatch("orders", { seed: 1 });
    const clean = parse(batch, { columns: true }).filter((_, row) => !ledgerOf(truth).has(row));
    expect(clean.map(({ amount }) => amount)).toContain("0.00");
    expect(clean.map(({ order_date }) => order_date)).toContain("2024-02-29");
  });
});

describe("payments", () => {
  it("has totals exactly one cent off in the rows that the truth calls decoys", async () => {
    const { batch, truth } = await generateBatch("payments", { seed: 1 });
    const cents = (text) => Number(text.replace(".", ""));
    const offByOne = parse(batch, { columns: true }).flatMap(({ qty, unit_price, line_total }, row) =>
      Math.abs(cents(line_total) - qty * cents(unit_price)) === 1 ? row : [],
    );
    expect(offByOne).toHaveLength(10);
    expect(truth.decoys[0].rows.toSorted((a, b) => a - b)).toEqual(offByOne);
  });
});

describe("shop", () => {
  it("has a charge from the provider for each order that is not pending", async () => {
    const { batch, companions } = await generateBatch("shop", { seed: 1 });
    const orders = parse(batch, { columns: true }).filter(({ status }) => status !== "pending");
    const charges = parse(companions.provider, { columns: true });
    const amounts = new Map(charges.map(({ order_id, amount }) => [order_id, amount]));
    expect(charges).toHaveLength(new Set(orders.map(({ order_id }) => order_id)).size);
    for (const { order_id, amount } of orders) expect(amounts.get(order_id)).toEqual(amount || expect.any(String));
  });
});
