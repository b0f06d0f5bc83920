import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseContract } from "@rowgate/core";
import { afterAll, describe, expect, it } from "vitest";
// Its process runs from the bundle.
import { gradeValidator, sqlValidator } from "../../../dist/library.js";
import { examiner, exercise } from "../test/track.ts";

const folder = mkdtempSync(join(tmpdir(), "query-"));
afterAll(() => rmSync(folder, { recursive: true }));

const SECRET = join(folder, "truth.csv");
writeFileSync(SECRET, "_row\n1\n");

const run = (source, slug = "anti-join") => examiner.mark(exercise(slug), { kind: "sql", source });

async function errorOf(source) {
  const { passed, f1, errors } = await run(source);
  expect({ passed, f1 }).toEqual({ passed: false, f1: 0 });
  return errors[0];
}

describe("a submitted query", () => {
  it.each([
    ["reads a file", `from read_csv('${SECRET}')`, /^the query reads a file/],
    ["lists files", `select 1 as _row from glob('${folder}/*')`, /^the query reads a file/],
    ["turns on a log", `select 1 as _row from enable_logging(storage = 'file', storage_path = '${SECRET}')`, /locked/],
    ["changes its table", "delete from shop", /is not one `select`/],
    ["hides a change", "with gone as (delete from batch returning _row) from gone", /cannot run|not one `select`/],
    ["changes a setting", "set memory_limit = '1TB'", /is not one `select`/],
    ["is two", "select 1 as _row; select 2 as _row", /is not one `select`/],
    ["is a comment", "-- later\n", /there is no query/],
    ["is a semicolon", ";", /is not one `select`/],
    ["returns no `_row`", "select order_id from batch", /does not return `_row`/],
    ["returns a row past the end", "select 1000 as _row", /a `_row` that the batch lacks/],
    ["returns rows without end", "select range as _row from range(2000000000)", /too much memory|took too long/],
    ["sorts more than it may hold", "select list(md5(range::text)) as _row from range(1e9::bigint)", /too much memory/],
    [
      "holds what DuckDB does not count",
      "select length(md5(repeat(range::text, 900000000))) as _row from range(9)",
      /too much memory/,
    ],
    ["never ends", "select min(hash(range)) % 2 as _row from range(1e15::bigint)", /took too long/],
  ])("is refused if it %s", async (_, source, message) => {
    expect((await errorOf(source)).message).toMatch(message);
  });

  it("is not stopped for the time that it spends waiting", async () => {
    const nap = "select _row from batch where _row < 1 and sleep_ms(3000 + _row) is not null";
    expect(await run(nap)).toMatchObject({ errors: [], batches: 3 });
  });

  it("writes no file", async () => {
    const file = join(folder, "written.csv");
    await errorOf(`copy batch to '${file}'`);
    expect(existsSync(file)).toBe(false);
  });

  it("sees no table but the batch and its companions", async () => {
    const listing = "select string_agg(table_name, ' ' order by table_name) from information_schema.tables";
    const { message } = await errorOf(`select error((${listing})) as _row from customers, provider`);
    expect(message).toMatch(/: batch customers provider shop$/);
  });

  it("is told the line of its mistake, and the tables that there are", async () => {
    expect(await errorOf("-- Bad rows\r\n\r\nselect _row\r\nfrom batch\r\nwhere amuont < 0\r\n")).toMatchObject({
      line: 5,
      message: expect.stringContaining("amuont"),
    });
    expect(await errorOf("-- all\nselect _row\nfrom batch wher a b")).toMatchObject({ line: 3 });
    expect(await errorOf("-- all\nselect _row from clients")).toMatchObject({
      line: 2,
      hint: "The tables here are `batch`, `customers` and `provider`.",
    });
  });

  it("gets back only the start of a long error", async () => {
    expect((await errorOf("select error(repeat('x', 1000000)) as _row")).message).toHaveLength(1001);
  });

  it("sees text as it came, and is not helped by the scenario's rules", async () => {
    const copies = (email) => `select _row from batch
      qualify ${email} is null or row_number() over (partition by ${email} order by _row) > 1; -- later ones`;
    expect((await run(copies("email"), "keep-first")).passed).toBe(false);
    expect((await run(copies("nullif(lower(trim(email)), '')"), "keep-first")).f1).toBe(1);
  });

  it("can read a history's summaries", async () => {
    const { kinds } = await run("select _row from batch where (mean ->> 'amount')::double > 2000", "drifted-days");
    expect(kinds.filter(({ caught }) => caught > 0)).toMatchObject([{ kind: "unit_change", recall: 1 }]);
  });
});

it("runs the `sql` check of a submitted contract", async () => {
  const known = exercise("known-customers");
  const check = "{ name: known, sql: from batch anti join customers on id = customer_id, on_fail: quarantine }";
  const source = `${known.starter.source}  - ${check}\n`;
  expect(await examiner.mark(known, { kind: "contract", source })).toMatchObject({ errors: [], passed: true });
});

it("takes a reconciliation that is written as a query", async () => {
  const reconcile = exercise("reconcile");
  const [ours, theirs] = ["batch", "provider"].map((table) => `select order_id, amount from ${table}`);
  const sql = `(${ours} except all ${theirs}) union all (${theirs} except all ${ours})`;
  const source = `${reconcile.starter.source}checks: [${JSON.stringify({ name: "agree", sql, over: "clean" })}]`;
  expect(await examiner.mark(reconcile, { kind: "contract", source })).toMatchObject({ errors: [], passed: true });
});

describe("sqlValidator", () => {
  const validatorOf = (sql, options) => {
    writeFileSync(join(folder, "q.sql"), sql);
    return sqlValidator(join(folder, "q.sql"), options);
  };

  it("counts a cell that is not of its type as caught, and gives the others their types", async () => {
    const own = parseContract("dataset: d\ncolumns: { day: { type: date, format: dd/MM/yyyy, min: 2020-01-01 } }", "d");
    const validator = await validatorOf("\uFEFFselect _row\r\nfrom d where day < date '2020-01-01'\r\n");
    const { f1, kinds } = await gradeValidator(own, validator, { batches: 1 });
    expect([f1, kinds.map(({ kind }) => kind)]).toEqual([1, ["day.type", "day.min"]]);
  });

  it.each([
    ["among its rows", "select min(hash(range)) as _row from range(1e15::bigint)"],
    ["inside one function", "select levenshtein(repeat('a', 2000000), repeat('b', 2000000)) as _row"],
  ])("stops a query at its timeout, %s", async (_, sql) => {
    const validator = await validatorOf(sql, { timeout: 2 });
    await expect(gradeValidator("orders", validator)).rejects.toThrow("the query was stopped after 2 seconds");
  });
});
