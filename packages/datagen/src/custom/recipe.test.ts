import { defineContract, parseContract } from "@rowgate/core";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { contracts } from "../../test/contracts.ts";
import { gate, ledgerOf } from "../../test/gate.ts";
import { generateBatch } from "../generate.ts";

const generate = (yaml, options = {}) =>
  generateBatch(parseContract(`dataset: d\n${yaml}`, "d.yaml"), { seed: 1, ...options });

const LINES = `
columns:
  id: { required: true, unique: true, pattern: 'ORD-\\d{6}' }
  email: { format: email }
  customer_id: { type: integer, references: customers.id }
  qty: { type: integer, gt: 0 }
  price: { type: decimal, min: 0 }
  total: { type: decimal }
with: { customers: /elsewhere/customers.csv }
checks:
  - { name: adds_up, expect: total = qty * price }
`;

describe("a batch for a user's contract", () => {
  it("has one kind of defect for each rule, and no gap", async () => {
    const { kinds, gaps } = await generate(LINES);
    const rules = "id.required id.unique id.pattern email.format customer_id.references qty.gt price.min adds_up";
    const types = ["customer_id", "qty", "price", "total"].map((column) => `${column}.type`);
    const present = kinds.filter(({ rows }) => rows > 0).map(({ kind }) => kind);
    expect(present.sort()).toEqual([...rules.split(" "), ...types].sort());
    expect(gaps).toEqual([]);
  });

  it("writes its numbers alike in good and bad rows", async () => {
    const { batch } = await generate(LINES);
    const numbers = parse(batch, { columns: true }).flatMap(({ price, total }) => [price, total]);
    expect(numbers.filter((text) => /^-?\d+(\.\d+)?$/.test(text) && !/\.\d\d$/.test(text))).toEqual([]);
  });

  it("spreads numbers between their bounds, and has people born long ago", async () => {
    const columns = "columns: { loan: { type: integer, min: 20000, max: 500000 }, birth_date: { type: date } }";
    const records = parse((await generate(columns, { dirt: 0 })).batch, { columns: true });
    expect(records.filter(({ loan }) => loan > 100_000).length).toBeGreaterThan(500);
    expect(records.filter(({ birth_date }) => birth_date > "2006")).toEqual([]);
  });

  it("has groups that agree under `determined_by`, and rows that stray from them", async () => {
    const batch = await generate("columns: { zip: {}, city: { determined_by: zip }, state: { determined_by: city } }");
    expect(batch.gaps).toEqual([]);
    expect(batch.kinds.map(({ kind, rows }) => [kind, rows > 8])).toEqual([
      ["city.determined_by", true],
      ["state.determined_by", true],
    ]);
    expect((await gate(batch)).reasons).toEqual(ledgerOf(batch.truth));
    // Clean rows share groups too, or a repeated zip would give a defect away.
    const zips = new Set(parse(batch.batch, { columns: true }).map(({ zip }) => zip));
    expect([zips.size > 50, zips.size < 300]).toEqual([true, true]);
  });

  it("says why no row strays from a group that is unique, or too small for its unique values", async () => {
    const { gaps } = await generate(`
columns:
  id: { required: true, unique: true, determined_by: paid }
  name: { determined_by: id }
  paid: { type: boolean, required: true }`);
    expect(Object.fromEntries(gaps.map(({ rule, message }) => [rule, message]))).toEqual({
      "name.determined_by": "no row was found that breaks it",
      "id.determined_by": expect.stringContaining("too few rows"),
    });
  });

  it("says which rules it cannot keep or break", async () => {
    const { gaps } = await generate(`
columns:
  a: { type: integer, max: 9, on_fail: { max: warn } }
  b: {}
checks:
  - { name: never, expect: a <> a }
  - { name: always, expect: a = a }
  - { name: large, metric: row_count, min: 5000 }`);
    expect(Object.fromEntries(gaps.map(({ rule, message }) => [rule, message]))).toEqual({
      "a.max": expect.stringContaining("only warns"),
      never: expect.stringContaining("no row was found that keeps it"),
      always: "no row was found that breaks it",
      large: expect.stringContaining("whole batch"),
    });
  });

  it("leaves out the checks that read tables which it does not make", async () => {
    const batch = await generate(`
with: { bank: ./bank.csv }
columns: { id: { required: true }, amount: { type: decimal } }
checks:
  - { name: settled, reconcile: bank, key: [id], sum: [amount] }
  - { name: known, sql: "select _row from batch anti join bank using (id)", on_fail: quarantine }`);
    expect(batch.gaps).toEqual(["settled", "known"].map((rule) => ({ rule, message: expect.stringMatching(/out$/) })));
    expect((await gate(batch)).reasons).toEqual(ledgerOf(batch.truth));
  });

  it("keeps the contract's comments and the spelling of its values", async () => {
    const { contract } = await generate("columns:\n  # as the bank writes it\n  code: { values: [007, 1.10, NO] }");
    expect(contract).toContain("# as the bank writes it\n  code: { values: [ 007, 1.10, NO ] }");
  });

  it("says when a key has too few values", async () => {
    const few = generate("columns: { id: { type: integer, required: true, unique: true, min: 1, max: 50 } }");
    await expect(few).rejects.toThrow(/cannot find more than \d+ rows that keep `id.unique`/);
  });

  it("is judged by the gate as its ledger says, on any day", async () => {
    const batch = await generate(`
columns: { id: { required: true }, at: { type: timestamp } }
checks: [{ name: past, expect: at <= now() }]`);
    expect(batch.truth.defects.map(({ kind }) => kind)).toContain("past");
    for (const at of ["2026-01-01", "2099-01-01"])
      expect((await gate(batch, at)).reasons).toEqual(ledgerOf(batch.truth));
  });

  it("is judged by the gate as its ledger says, for 200 random contracts", async () => {
    let defects = 0;
    const agrees = async (definition, seed, format) => {
      const batch = await generateBatch(defineContract(definition), { seed, format, rows: 150 }).catch((error) => {
        fc.pre(!/^cannot find more than/.test(error.message));
        throw error;
      });
      const { report, reasons } = await gate(batch);
      expect(reasons).toEqual(ledgerOf(batch.truth));
      expect(report).toMatchObject({ published: true, rows: { received: 150 } });
      defects += batch.bad;
    };
    const property = fc.asyncProperty(contracts, fc.nat(), fc.constantFrom("csv", "jsonl"), agrees);
    await fc.assert(property, { seed: 3, numRuns: 200, maxSkipsPerRun: 0.1, endOnFailure: true });
    expect(defects).toBeGreaterThan(200 * 8);
  });
});
