import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, it, onTestFinished } from "vitest";
import { generateBatch, writeBatch, writeHistory } from "./generate.ts";

function folder() {
  const out = mkdtempSync(join(tmpdir(), "rowgate-test-"));
  onTestFinished(() => rmSync(out, { recursive: true }));
  const read = (file) => readFileSync(join(out, file), "utf8");
  const write = (file, text) => writeFileSync(join(out, file), text);
  return { out, read, write, files: () => readdirSync(out).sort() };
}

describe("generateBatch", () => {
  // Users keep seeds in their tests, so these change only on purpose: with a new Faker, or a new scenario.
  it("gives the bytes that a seed has always given", async () => {
    const digests = {};
    for (const name of ["orders", "payments", "tickets", "shop"]) {
      const { batch, truth } = await generateBatch(name, { seed: 7 });
      digests[name] = createHash("sha256").update(batch).update(JSON.stringify(truth)).digest("hex").slice(0, 12);
    }
    expect(digests).toMatchInlineSnapshot(`
      {
        "orders": "0683ceb5d908",
        "payments": "8375614908b4",
        "shop": "cc1a99469600",
        "tickets": "33fc64641770",
      }
    `);
  });

  it("gives another batch each time without a seed, and keeps the seed out of its files", async () => {
    const [{ seed, batch, contract, truth }, other] = [await generateBatch("orders"), await generateBatch("orders")];
    expect(other.batch).not.toBe(batch);
    expect(JSON.stringify([batch, contract, truth])).not.toContain(seed);
    expect((await generateBatch("orders", { seed })).batch).toBe(batch);
  });

  it.each([
    ["order", {}, 'there is no scenario "order"'],
    ["orders", { rows: 0 }, "`rows` must be a whole number"],
    ["orders", { rows: 1.5 }, "`rows` must be a whole number"],
    ["orders", { dirt: -1 }, "`dirt` must be from 0 to 5"],
    ["orders", { format: "xlsx" }, "cannot generate the format"],
    ["orders", { seed: 2 ** 128 }, "Pass a long seed as text"],
    [{ dataset: "d", columns: {} }, {}, "neither a scenario's name nor a loaded contract"],
  ])("refuses %o with %o", async (subject, options, message) => {
    await expect(generateBatch(subject, options)).rejects.toThrow(message);
  });
});

describe("writeBatch", () => {
  it("writes what generateBatch holds", async () => {
    const { out, read } = folder();
    const options = { seed: 1, rows: 9000 };
    await writeBatch("shop", { ...options, out });
    expect(await generateBatch("shop", options)).toMatchObject({
      batch: read("batch.csv"),
      contract: read("contract.yaml"),
      companions: { customers: read("customers.csv"), provider: read("provider.csv") },
      truth: JSON.parse(read("truth.json")),
    });
  });

  it("replaces what it wrote before, and leaves other files", async () => {
    const { out, write, files } = folder();
    await writeBatch("shop", { out });
    write("flagged.csv", "row\n");
    await writeBatch("tickets", { out });
    expect(files()).toEqual([".generated", "batch.jsonl", "contract.yaml", "flagged.csv", "truth.json"]);
  });

  it("does not replace a file of the user's", async () => {
    const { out, read, write, files } = folder();
    write("batch.csv", "mine");
    await expect(writeBatch("orders", { out })).rejects.toThrow("`batch.csv` is already there, and was not generated");
    expect([files(), read("batch.csv")]).toEqual([["batch.csv"], "mine"]);
  });

  it("does not replace a contract that has been edited", async () => {
    const { out, read, write } = folder();
    await writeBatch("orders", { out });
    const truth = read("truth.json");
    write("contract.yaml", "mine");
    await expect(writeBatch("orders", { out })).rejects.toThrow("`contract.yaml` has been changed");
    expect([read("contract.yaml"), read("truth.json")]).toEqual(["mine", truth]);
  });

  it("says when the folder is a file", async () => {
    const { out, write } = folder();
    write("batch.csv", "mine");
    await expect(writeBatch("orders", { out: join(out, "batch.csv") })).rejects.toThrow("this is a file, not a folder");
  });

  it("leaves nothing when it is stopped", async () => {
    const { out, files } = folder();
    await expect(writeBatch("orders", { out, rows: 10 ** 8, signal: AbortSignal.timeout(200) })).rejects.toThrow(
      "abort",
    );
    expect(files()).toEqual([]);
  });
});

describe("writeHistory", () => {
  async function history(name, options) {
    const { out, read } = folder();
    await writeHistory(name, { out, seed: 1, rows: 300, ...options });
    const truth = JSON.parse(read("truth.json"));
    return { ...truth, read, days: truth.batches.map(({ file }) => parse(read(file), { columns: true })) };
  }
  const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

  it.each([1, 2, 3])("labels each incident on the day that shows it, and no other, with seed %i", async (seed) => {
    const { batches, incidents, days } = await history("orders", { days: 45, seed });
    const shown = days.flatMap((records, index) => {
      const at = new Date(batches[index].at);
      const usual = at.getUTCDay() % 6 === 0 ? 180 : 320;
      const signs = {
        partial_load: records.length < 0.5 * usual,
        double_load: new Set(records.map((record) => JSON.stringify(record))).size === records.length / 2,
        late_batch: at.getUTCHours() > 8,
        null_spike: mean(records.map(({ customer }) => Number(customer === ""))) > 0.15,
        unit_change: mean(records.map(({ amount }) => Number(amount))) > 2000,
        renamed_column: !("customer" in records[0]),
      };
      return Object.keys(signs).flatMap((kind) => (signs[kind] ? { index, kind } : []));
    });
    expect(incidents).toMatchObject(shown);
    expect(new Set(shown.map(({ kind }) => kind)).size).toBe(6);
    expect(batches.map(({ rows }) => rows)).toEqual(days.map(({ length }) => length));
  });

  it("is quieter at weekends, grows, and ends on the day asked", async () => {
    const { batches } = await history("payments", { days: 140, rows: 100, end: "2025-03-01" });
    const rowsOn = (weekday, some) =>
      some.filter(({ at }) => new Date(at).getUTCDay() === weekday).map(({ rows }) => rows);
    const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];
    expect(median(rowsOn(0, batches))).toBeLessThan(0.7 * median(rowsOn(3, batches)));
    expect(median(rowsOn(3, batches.slice(-35)))).toBeGreaterThan(1.15 * median(rowsOn(3, batches.slice(0, 35))));
    expect(batches.at(-1).file).toBe("days/2025-03-01.csv");
  });

  it("dates every record the day before its batch, decoys too", async () => {
    const { days } = await history("orders", { days: 1, end: "2020-01-05", dirt: 0 });
    expect([...new Set(days[0].map(({ order_date }) => order_date))]).toEqual(["2020-01-04"]);
  });

  it("gives each day of shop its own tables, and no order twice", async () => {
    const { batches, days, read } = await history("shop", { days: 3, dirt: 0 });
    const ids = days.flat().map(({ order_id }) => order_id);
    expect(new Set(ids).size).toBe(ids.length);
    for (const [index, batch] of batches.entries()) {
      const customers = parse(read(batch.with.customers)).map(([id]) => id);
      expect(days[index].filter(({ customer_id }) => !customers.includes(customer_id))).toEqual([]);
    }
  });
});
