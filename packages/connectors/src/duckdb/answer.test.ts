import { readdirSync, readFileSync } from "node:fs";
import { defineContract } from "@rowgate/core";
import { describe, expect, it } from "vitest";
import { gateObjects } from "../gate-objects.ts";
import { workshop } from "./duckdb.fixture.ts";

const columns = { id: { type: "integer" }, customer: {}, amount: { type: "decimal" } };
const ROWS = ["id,customer,amount,note", "1,007,0.10,a", "2,7,0.20,b", "broken", "3,9,lots,c", "3,007,5.00,d"];

function ask(query, { contract = {}, ...options } = {}, place = workshop()) {
  const checks = [{ name: "c", ...(typeof query === "string" ? { sql: query } : query) }];
  return place.check(place.text("orders.csv", ...ROWS), { columns, checks, ...contract }, options);
}

describe("a `sql` check", () => {
  it("sees exact, typed values, with derived and extra columns", async () => {
    const sql = "select sum(amount) as total, sum(twice) as twice, max(note) as note from orders where id < 3";
    const run = await ask(sql, { contract: { derive: { twice: "amount * 2" } } });
    expect(run.report.status).toBe("blocked");
    expect(run.rule("c").message).toBe("the query returns 1 row: total 0.30, twice 0.60 and note b");
  });

  it("adds its reason to a row's others, and leaves the rest in order", async () => {
    const run = await ask({
      sql: "select * from batch where id in (1, 3) and note < 'd'; -- why",
      on_fail: "quarantine",
    });
    expect(run.reasonsByRow).toEqual({ 0: "c", 2: "record.malformed", 3: "amount.type;c" });
    expect(readFileSync(run.clean, "utf8")).toBe("id,customer,amount,note\n2,7,0.20,b\n3,007,5.00,d\n");
    expect(run.rule("c")).toMatchObject({ failed_rows: 2, examples: [{ line: 2 }, { line: 5 }] });
  });

  it("is one of the other rules that a first copy must pass", async () => {
    const contract = { columns: { ...columns, customer: { unique: "keep_first" } } };
    const run = await ask({ sql: "select _row from orders where id = 1", on_fail: "quarantine" }, { contract });
    expect(Object.keys(run.reasonsByRow)).toEqual(["0", "2", "3"]);
  });

  it("only counts rows when it warns, and can be kept to the clean ones", async () => {
    const received = await ask({ sql: "from orders where id = 3", on_fail: "warn" });
    const clean = await ask({ sql: "select note from orders where id = 3", on_fail: "warn", over: "clean" });
    expect([received.rule("c").failed_rows, received.report.rows.clean]).toEqual([2, 3]);
    expect(clean.rule("c").message).toBe("the query returns 1 row: note d");
  });

  it("takes the batch's time for now", async () => {
    const run = await ask("select now() as a, current_date as b, current_timestamp::date - today() as c");
    expect(run.rule("c").message).toContain("a 2026-08-05 02:00:00+00, b 2026-08-05 and c 0");
  });

  it("gives a companion's columns the types that all their values have", async () => {
    const place = workshop();
    const people = place.text(
      "p.csv",
      "customer;zip;n;rate;since;odd",
      "7;007;1;1;2026-01-31;2026-02-30",
      "9;12;;2.50;;",
    );
    const rates = await place.parquet("r.parquet", "select '1' as code");
    const types =
      "concat_ws(' ', typeof(customer), typeof(zip), typeof(n), typeof(rate), typeof(since), typeof(odd), typeof(code))";
    const sql = `select 1 from people, rates where ${types} = 'VARCHAR VARCHAR BIGINT DECIMAL(38,2) DATE VARCHAR VARCHAR'`;
    const run = await ask(sql, { with: { people, rates } }, place);
    expect(run.rule("c").observed).toBe(2);
  });

  it("shows no value of a companion, whose pii columns it cannot know", async () => {
    const place = workshop();
    const given = { with: { people: place.text("p.csv", "email", "ann@example.com") } };
    expect((await ask("from people", given, place)).rule("c").message).toBe("the query returns 1 row");
    await expect(ask("select email::int from people", given, place)).rejects.toThrow(/^[^@]*Conversion[^@]*$/);
  });

  it("refuses a companion that it cannot read in full", async () => {
    const place = workshop();
    const banned = place.text("banned.csv", "id,why", "1,a", '"2,b');
    await expect(ask("from orders join banned using (id)", { with: { banned } }, place)).rejects.toThrow(
      "banned.csv:3  the table `banned` has 1 malformed record",
    );
  });

  it.each([
    ["select nope from orders", /cannot run: .*"nope"/],
    ["from customers", /customers does not exist.*\n.*It can read `orders`/],
    ["delete from orders returning *", /is not one `select`/],
    ["select 1; drop table orders", /is not one `select`/],
    ["with gone as (delete from orders returning *) select * from gone", /cannot run/],
    ["set enable_external_access = true", /is not one `select`/],
    ["select * from read_text('package.json')", /reads a file/],
    ["select customer::date from orders", /cannot run: .*007/],
    ["select 99 as _row", /a `_row` that the batch lacks/],
    [{ sql: "select id from orders", on_fail: "quarantine" }, /does not say which rows/],
  ])("cannot run %j, and leaves nothing behind", async (query, message) => {
    const place = workshop();
    await expect(ask(query, {}, place)).rejects.toThrow(message);
    expect(readdirSync(place.folder)).toEqual(["orders.csv"]);
  });

  it("shows no value, in a result or an error, of a batch with a pii column", async () => {
    const contract = { columns: { ...columns, customer: { pii: true } } };
    expect((await ask("select o from orders o", { contract })).rule("c").message).toBe("the query returns 4 rows");
    await expect(ask("select customer::date from orders", { contract })).rejects.toThrow(/^[^7]*Conversion[^7]*$/);
  });

  it("says so when a number has more digits than SQL holds", async () => {
    const { check, text } = workshop();
    const checks = [{ name: "c", sql: "from orders where n < 0" }];
    const run = await check(text("n.csv", "n", "1e50"), { columns: { n: { type: "decimal" } }, checks });
    expect(run.rule("c")).toMatchObject({ outcome: "passed", hint: expect.stringContaining("were rounded") });
  });

  it("does not pass on a source that lacks a column, and runs on one with no rows", async () => {
    const { check, text } = workshop();
    const contract = { columns, allow_empty: true, checks: [{ name: "c", sql: "from orders" }] };
    expect((await check(text("a.csv", "id,customer", "1,2"), contract)).rule("c").outcome).toBe("error");
    expect((await check(text("b.csv", "id,customer,amount"), contract)).rule("c").outcome).toBe("passed");
  });

  it("stops when the run is interrupted", async () => {
    const endless = ask("select max(hash(i)) from range(100000000000000) t(i)", { signal: AbortSignal.timeout(1500) });
    await expect(endless).rejects.toThrow(/timeout/);
  });

  it("quarantines objects too", async () => {
    const checks = [{ name: "c", sql: "from o anti join known using (id)", on_fail: "quarantine" }];
    const contract = defineContract({ dataset: "o", max_quarantined: 1, columns: { id: columns.id }, checks });
    const run = await gateObjects([{ id: 1 }, { id: 2 }], { contract, with: { known: [{ id: 2 }] } });
    expect([run.clean, run.quarantine[0].record]).toEqual([[{ id: 2 }], { id: 1 }]);
  });
});
