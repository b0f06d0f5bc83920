// Parquet, queries and reconciling, through the built command, server and library.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { describe, expect, it } from "vitest";
import { BIN, ROOT, scratch } from "./built.ts";
import { withExamples } from "./manual.ts";
import { served } from "./served.ts";

async function duckdb(sql) {
  const connection = await (await DuckDBInstance.create()).connect();
  return (await connection.runAndReadAll(sql)).getRowsJson();
}

it("loads DuckDB only for a contract with a query", () => {
  const contract = (check) => `dataset: d\ncolumns: { id: {} }\nchecks: [{ name: c, ${check} }]\n`;
  const { shell } = scratch({
    "a.csv": "id\n1\n",
    "reconcile.yaml": contract("reconcile: other, key: [id]"),
    "sql.yaml": contract("sql: from d where false"),
    "spy.cjs":
      'process.on("exit", () => console.log(Object.keys(require.cache).some((path) => /@duckdb/.test(path))));',
  });
  const loads = (file) =>
    shell(`node -r ./spy.cjs "${BIN}" check a.csv -c ${file} --with other=a.csv | tail -1`).stdout;
  expect([loads("reconcile.yaml"), loads("sql.yaml")]).toEqual(["false\n", "true\n"]);
});

it("explains a contract as a script that finds what a check does", async () => {
  const { path, shell } = withExamples();
  const folder = path("examples/orders");
  const script = shell(
    `cd ${folder}; rowgate check orders.csv -c contract.yaml --out out >&2; rowgate explain contract.yaml`,
  ).stdout;
  const quarantined = await duckdb(
    `select _row::int, unnest(split(_reasons, ';')) from '${folder}/out/quarantine.csv' order by all`,
  );
  // The script takes typed columns, so it is given the rows whose cells are of their types.
  const typed = "try_cast(trim(order_date) as date) as order_date, try_cast(trim(qty) as int) as qty";
  const found = await duckdb(`
    create table orders as select * replace (${typed}) from read_csv('${folder}/orders.csv', all_varchar = true, null_padding = true);
    create table customers as from '${folder}/customers.csv';
    ${script}`);
  const untyped = quarantined.filter(([, rule]) => /\.(type|malformed)$/.test(rule)).map(([row]) => row);
  const comparable = (failures) => failures.filter(([row, rule]) => !untyped.includes(row) && rule !== "qty.max");
  expect(comparable(found.map(([row, rule]) => [Number(row), rule]))).toEqual(comparable(quarantined));
  expect(comparable(quarantined).length).toBeGreaterThan(2);
  expect(script).toContain("whole tables: `enough_rows`");
});

it("takes one model of a dbt file, less a test, for `explain` and `reconcile`", () => {
  const id = "{ name: id, data_type: integer, tests: [unique, home_made] }";
  const { rowgate } = scratch({
    "schema.yml": `version: 2\nmodels:\n- { name: a, columns: [{ name: x }] }\n- { name: b, columns: [${id}] }\n`,
    "a.csv": "id\n07\n",
    "b.csv": "id\n7\n",
  });
  const choice = ["schema.yml", "--dataset", "b", "--skip", "id.home_made"];
  expect(rowgate("explain", ...choice)).toMatchObject({ stderr: "", stdout: expect.stringContaining("id.unique") });
  expect(rowgate("reconcile", "a.csv", "b.csv", "--key", "id", "-c", ...choice)).toMatchObject({
    stderr: "",
    status: 0,
  });
});

it("reads other tables in the contract's encoding, but a run's clean file as UTF-8", () => {
  const text = Buffer.from("city\nKöln\n", "latin1");
  const contract = "dataset: d\nencoding: windows-1252\ncolumns: { city: { references: known.city } }";
  const { rowgate } = scratch({ "a.csv": text, "b.csv": text, "c.yaml": contract });
  const check = (known, out) => rowgate("check", "a.csv", "-c", "c.yaml", "--with", `known=${known}`, "--out", out);
  expect([check("b.csv", "one").status, check("one/clean.csv", "two").status]).toEqual([0, 0]);
  expect(rowgate("reconcile", "one/clean.csv", "b.csv", "--key", "city", "-c", "c.yaml").status).toBe(0);
});

describe("rowgate reconcile", () => {
  const files = { "a.csv": "id,n\n=1,1.5\nb,2\nb,3\n", "b.jsonl": '{"id":"b","n":5}\n{"id":"c","n":1.50}\n' };

  it("exits with 1, and writes every difference as text that a spreadsheet will not run", () => {
    const { rowgate, read } = scratch(files);
    const run = rowgate(
      "reconcile",
      "a.csv",
      "b.jsonl",
      "--key",
      "id",
      "--sum",
      "n",
      "--limit",
      "0",
      "--out",
      "d.csv",
      "--json",
    );
    expect([run.status, JSON.parse(run.stdout).keys]).toMatchObject([
      1,
      { missing: 1, extra: 1, different: 1, differences: [] },
    ]);
    expect(read("d.csv").split("\n")).toEqual([
      "_difference,_row,id,rows_first,rows_second,n_first,n_second",
      "missing,0,'=1,1,0,1.50,0.00",
      "different,1,b,2,1,5.00,5.00",
      "extra,1,c,0,1,0.00,1.50",
      "",
    ]);
  });

  it("takes standard input, and compares only rows when it is given no column", () => {
    expect(scratch(files).shell("rowgate reconcile - a.csv < a.csv")).toMatchObject({ status: 0, stderr: "" });
  });

  it.each([
    [["--key", "idd"], "has no column `idd`"],
    [["--key", "id", "--out", "a.csv"], "would replace a.csv"],
    [["--key", "id", "--as", "n=m"], "neither a key nor a sum"],
    [["--out", "d.csv"], "`--key`"],
    [["--where", "n > 1"], "only for a table"],
  ])("cannot run with %j", (flags, message) => {
    const { rowgate, contents } = scratch(files);
    expect(rowgate("reconcile", "a.csv", "b.jsonl", ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
    expect(contents()).toEqual(files);
  });

  it("is in the library, for objects too", async () => {
    const { reconcile } = await import(join(ROOT, "dist/library.js"));
    const contract = { dataset: "d", columns: { id: { type: "integer" } } };
    const found = await reconcile([{ id: "007", n: 0.1 }], [{ id: 7, n: "0.10" }], {
      key: ["id"],
      sum: ["n"],
      contract,
    });
    expect(found).toMatchObject({ agrees: true, sums: [{ column: "n", left: "0.10", right: "0.10" }] });
  });
});

it("checks an uploaded Parquet file, and masks its clean rows for a viewer", async () => {
  const { send, path, url, tokenOf } = await served();
  await duckdb(`copy (select unnest([1, -1]) as id, 'ann@example.com' as email) to '${path("in.parquet")}'`);
  const contract = "dataset: d\nmax_quarantined: 1\ncolumns: { id: { type: integer, min: 0 }, email: { pii: true } }";
  await send("PUT", "/api/datasets/d/contract", contract);
  const { body } = await send("POST", "/api/datasets/d/batches?filename=in.parquet", readFileSync(path("in.parquet")));
  expect(body.report).toMatchObject({ source: { format: "parquet" }, rows: { clean: 1, quarantined: 1 } });

  const headers = { authorization: `Bearer ${tokenOf("viewer")}` };
  writeFileSync(path("clean.parquet"), await (await fetch(`${url}/api/runs/${body.id}/clean`, { headers })).bytes());
  expect(await duckdb(`from '${path("clean.parquet")}'`)).toEqual([[1, "***"]]);
});
