import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { encode } from "../bytes.ts";
import { defineContract } from "../contract/load.ts";
import { MemoryDisk } from "../engine/disk.ts";
import { check, lines } from "../engine/gate.fixture.ts";
import { singleThread } from "../engine/host.ts";
import { reconcileSources } from "./compare.ts";

describe("the `reconcile` check", () => {
  const columns = { id: { type: "integer" }, amount: { type: "decimal", min: 0 } };
  const against = async (batch, provider, more = {}, own = columns) => {
    const checks = [{ name: "c", reconcile: "provider", key: ["id"], sum: ["amount"], ...more }];
    return check(own, lines("id,amount", ...batch), { contract: { checks }, with: { provider: lines(...provider) } });
  };

  it("compares the clean rows by value, in any order and spelling", async () => {
    const run = await against(["1,0.10", "2,-5", "3,0.20"], ["Amount;ID", "0,2;003", "0,1;1"]);
    expect(run.rule("c")).toMatchObject({
      outcome: "passed",
      message: "the clean rows and `provider` agree on 2 rows, 2 keys and sum(amount) of 0.30",
    });
  });

  it("blocks when the totals agree and the keys do not", async () => {
    const run = await against(["1,1", "2,2", "3,3"], ["id,amount", "1,2", "2,1", "4,3"]);
    expect(run.report.status).toBe("blocked");
    expect(run.rule("c").message).toBe(
      "1 key is missing from `provider` (3); 1 key is only in `provider`; 2 keys are different (1, 2)",
    );
  });

  it("tells apart amounts that are one double", async () => {
    const run = await against(["1,9007199254740993.01"], ["id,amount", "1,9007199254740993.02"], { key: [] });
    expect(run.rule("c").message).toContain("9007199254740993.01 in the clean rows and 9007199254740993.02 in");
  });

  it("never passes over a record that it cannot read", async () => {
    const run = await against(["1,0"], ["id,amount", "1,none"]);
    expect(run.rule("c")).toMatchObject({
      outcome: "failed",
      message: expect.stringContaining("could not be read, the first on line 2"),
    });
  });

  it("finds columns under the table's own names, and says which one it lacks", async () => {
    const provider = ["ref,paid", "1,5"];
    expect((await against(["1,5"], provider, { as: { id: "ref", amount: "paid" } })).rule("c").outcome).toBe("passed");
    await expect(against(["1,5"], provider)).rejects.toThrow("the table `provider` has no column `id`");
  });

  it("shows no key or sum of a pii column", async () => {
    const hidden = { id: { type: "integer", pii: true }, amount: { type: "decimal", pii: true } };
    const run = await against(["4711,815"], ["id,amount", "4712,816"], {}, hidden);
    expect(run.rule("c").message).toBe(
      "sum(amount) differs; 1 key is missing from `provider`; 1 key is only in `provider`",
    );
  });
});

it("lists the keys that a plain tally finds to differ, however the work is divided", async () => {
  const contract = defineContract({
    dataset: "d",
    columns: { name: {}, serial: { type: "integer" }, cents: { type: "integer" }, filler: {} },
  });
  const row = fc.tuple(
    fc.constantFrom("", "a", "abcd", "é😀"),
    fc.constantFrom("", "0", "-4294967297", "123456789012345678901234567890", "-99999999999999999999"),
    fc.constantFrom("", "0", "1", "-1", "100000000000000000001"),
  );
  const tally = (rows, name, serial) => {
    const own = rows.filter((each) => each[0] === name && each[1] === serial);
    return { rows: own.length, sum: String(own.reduce((sum, each) => sum + BigInt(each[2]), 0n)) };
  };
  const some = (most) => fc.array(row, { maxLength: most, size: "max" });
  const property = fc.asyncProperty(some(40), some(5), some(5), async (shared, ownLeft, ownRight) => {
    const [left, right] = [shared.concat(ownLeft), ownRight.concat(shared)];
    const disk = new MemoryDisk();
    const sourceOf = (rows) => {
      const text = encode(lines("name,serial,cents,filler", ...rows.map((each) => `${each},x`)));
      return { name: "rows.csv", file: disk.create(text), size: text.length, encoding: "utf-8" };
    };
    const options = {
      contract,
      terms: { key: [0, 1], sum: [2], renamed: [] },
      most: 99,
      sizes: { chunkBytes: 64, segmentBytes: 64 },
    };
    const found = await reconcileSources(singleThread(disk), options, { left: sourceOf(left), right: sourceOf(right) });

    const keys = new Map([...left, ...right].map(([name, serial]) => [`${name} ${serial}`, [name, serial]]));
    const wanted = [...keys.values()].flatMap((key) => {
      const [a, b] = [tally(left, ...key), tally(right, ...key)];
      const kind = b.rows === 0 ? "missing" : a.rows === 0 ? "extra" : "different";
      return a.rows === b.rows && a.sum === b.sum ? [] : [`${kind} ${key} ${a.rows} ${b.rows} ${a.sum} ${b.sum}`];
    });
    const listed = found.keys.differences.map(
      ({ kind, key, rows, sums: [sum] }) => `${kind} ${key} ${rows.left} ${rows.right} ${sum.left} ${sum.right}`,
    );
    expect(listed.sort()).toEqual(wanted.sort());
    expect([found.agrees, found.keys.matched]).toEqual([wanted.length === 0, keys.size - wanted.length]);
  });
  await fc.assert(property, { seed: 3, numRuns: 60 });
});
