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
  const cents = (text) => Number(text.replace(".", ""));
  const total = (amounts) => amounts.reduce((sum, amount) => sum + cents(amount), 0);
  const tablesOf = ({ batch, companions }) => [batch, companions.provider].map((csv) => parse(csv, { columns: true }));
  const casesOf = ({ mismatches }) => mismatches.flatMap(({ cases }) => cases);
  const reconciled = async (batch) => (await gate(batch)).report.checks.find(({ id }) => id === "matches_provider");

  it("has a provider that is wrong about exactly the ledger's keys, which are those of its rows", async () => {
    for (const batch of (await batchesOf("shop")).slice(0, 20)) {
      const [orders, charges] = tablesOf(batch);
      const charged = new Map();
      for (const { order_id, amount } of charges) charged.set(order_id, [...(charged.get(order_id) ?? []), amount]);
      const owed = new Map(orders.map(({ order_id, amount }) => [order_id, amount]));
      const agrees = (key) => charged.get(key)?.length === 1 && ["", charged.get(key)[0]].includes(owed.get(key));
      const differing = [...new Set([...owed.keys(), ...charged.keys()])].filter((key) => !agrees(key));
      const cases = casesOf(batch.truth);
      expect(differing.sort()).toEqual(cases.flatMap(({ keys }) => keys).sort());
      for (const { row, keys } of cases)
        expect(orders.findIndex(({ order_id }) => order_id === keys[0])).toBe(row ?? -1);
    }
  });

  it("fails the gate's reconciliation by the ledger's keys and amounts, on 200 seeds", async () => {
    for (const batch of await batchesOf("shop")) {
      const { mismatches, defects } = batch.truth;
      const [orders, charges] = tablesOf(batch);
      // The gate compares the clean rows, so the charge for an order in the quarantine is one too many.
      const setAside = defects.filter(({ kind }) => kind !== "copy").map(({ row }) => orders[row].order_id);
      const unmatched = charges.filter(({ order_id }) => setAside.includes(order_id));
      const count = (...kinds) => casesOf({ mismatches: mismatches.filter(({ kind }) => kinds.includes(kind)) }).length;

      const { message } = await reconciled(batch);
      const [, ours, theirs] = /sum\(amount\) is (\S+) in the clean rows and (\S+) in/.exec(message);
      const by = [...casesOf(batch.truth).map(({ by }) => by), ...unmatched.map(({ amount }) => amount)];
      expect(cents(theirs) - cents(ours), `seed ${batch.seed}`).toBe(total(by));
      expect(message.match(/\d+ keys are \w+/g)).toEqual([
        `${count("not_charged", "misfiled_charge")} keys are missing`,
        `${count("stray_charge", "misfiled_charge") + setAside.length} keys are only`,
        `${count("charged_twice", "wrong_charge")} keys are different`,
      ]);
      expect(mismatches.map(({ cases }) => cases.length)).toEqual([3, 3, 3, 3, 3]);
    }
  });

  it("reconciles when it has no dirt", async () => {
    const batch = await generateBatch("shop", { seed: 1, dirt: 0 });
    expect([casesOf(batch.truth), (await reconciled(batch)).outcome]).toEqual([[], "passed"]);
  });
});
