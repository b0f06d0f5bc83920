import { createReadStream, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { select, workshop } from "./duckdb.fixture.ts";
import { maskParquet } from "./mask-parquet.ts";

const typesOf = async (path) =>
  Object.fromEntries(await select(`select column_name, column_type from (describe '${path}')`));

describe("Parquet as a source", () => {
  const EVERY_KIND = `from (values
    (1::int, 1.5::double, timestamp '2026-01-01 10:00:00', [1, 2], {'a': 'x,"y'}, ' \\x00\\xFF '::blob, 0.1::float, time '10:00:01'),
    (null, null, null, null, null, null, null, null),
    (-1, 2.0, null, [], null, null, null, null)) t(id, price, seen, list, nested, bytes, ratio, clock)`;
  const columns = { id: { type: "integer", min: 0 }, price: { type: "decimal" }, seen: { type: "timestamp" } };

  it.each([
    ["duckdb", []],
    [undefined, [{ name: "c", sql: "from orders where list[1] > 1" }]],
  ])("keeps each column's type and values, and a row of nulls, on the engine %s", async (engine, checks) => {
    const { parquet, check } = workshop();
    const source = await parquet("in.parquet", EVERY_KIND);
    const run = await check(source, { columns, checks });
    expect([run.report.source.format, run.report.source.engine]).toEqual(["parquet", engine]);
    expect(run.quarantine).toMatchObject([{ _row: "2", _line: "3", _reasons: "id.min", id: "-1", list: "[]" }]);
    expect(await typesOf(run.clean)).toEqual(await typesOf(source));
    expect(await select(`from '${run.clean}'`)).toEqual(await select(`from '${source}' limit 2`));
  });

  it.each([
    ["text in another spelling", "unnest(['31.01.2026', 'soon'])", { type: "date" }, "v.type"],
    ["a double that is no number", "unnest([1.5, 'nan'::double])", { type: "decimal" }, "v.type"],
    ["a double with 17 digits", "unnest([0.3, 0.1::double + 0.2::double])", { type: "decimal", max: "0.3" }, "v.max"],
    ["a fraction for an integer", "unnest([12.000, 2.600])", { type: "integer" }, "v.type"],
    ["a date past the calendar", "unnest([date '2026-01-01', date 'infinity'])", { type: "date" }, "v.type"],
    [
      "nanoseconds",
      "unnest(['2026-01-01', '2026-01-01 00:00:00.000000001']::timestamp_ns[])",
      { type: "timestamp", max: "2026-01-01" },
      "v.max",
    ],
    [
      "a letter with a special case",
      "unnest(['straße', 'x'])",
      { normalize: "upper", values: ["STRASSE"] },
      "v.values",
    ],
    ["JSON that only DuckDB accepts", "unnest(['[1]', '[1,]'])", { type: "json" }, "v.type"],
  ])("leaves %s to the vector engine", async (_, values, column, reason) => {
    const { parquet, check } = workshop();
    const run = await check(await parquet("in.parquet", `select ${values} as v`), { columns: { v: column } });
    expect([run.report.source.engine, run.reasonsByRow]).toEqual([undefined, { 1: reason }]);
    expect(await select(`select count(*) from '${run.clean}'`)).toEqual([["1"]]);
  });

  it.each(["csv", "parquet"])("counts the nulls of a file of one column as rows, for %s", async (outFormat) => {
    const { parquet, check } = workshop();
    const source = await parquet("in.parquet", "select unnest([null, 1, null]) as v");
    const run = await check(source, { columns: { v: { required: true } } }, { outFormat });
    expect(run.reasonsByRow).toEqual({ 0: "v.required", 2: "v.required" });
  });

  it("computes past 38 digits", async () => {
    const { parquet, check } = workshop();
    const source = await parquet("in.parquet", "select unnest([1, 1e30::decimal(38,0)]) as v");
    const run = await check(source, {
      columns: { v: { type: "integer" } },
      checks: [{ name: "c", expect: "v * v < 2" }],
    });
    expect(run.reasonsByRow).toEqual({ 1: "c" });
  });

  it("reaches into structs, and takes no `format` to apply to what is not text", async () => {
    const { parquet, check } = workshop();
    const source = await parquet("in.parquet", "select {'email': 'A@B.CO', 'age': 3} as who, date '2026-01-31' as day");
    const own = { "who.email": { normalize: "lower" }, day: { type: "date", format: "dd/MM/yyyy" } };
    const run = await check(source, { columns: own }, { outFormat: "csv" });
    expect(readFileSync(run.clean, "utf8")).toBe("who.email,day,who.age\na@b.co,2026-01-31,3\n");
  });

  it("reads the one file that is named, from a stream too", async () => {
    const { folder, parquet, check } = workshop();
    mkdirSync(join(folder, "k=v"));
    await parquet("k=v/a1.parquet", "select 1 as id");
    const source = await parquet("k=v/a[1].parquet", "select 2 as id");
    for (const input of [source, createReadStream(source)]) {
      const run = await check(input, { columns: { id: columns.id } }, { out: join(folder, "out[*]") });
      expect(run.report.columns).toMatchObject([{ name: "id", sum: 2 }]);
      expect(readdirSync(join(folder, "out[*]"))).toEqual(["clean.parquet", "quarantine.csv", "report.json"]);
    }
  });

  it("blocks a file that lacks a column or has no rows", async () => {
    const { parquet, check } = workshop();
    const run = await check(await parquet("in.parquet", "select 1 as idd limit 0"), { columns });
    expect(["schema.missing_columns", "batch.empty", "id.min"].map((id) => run.rule(id).outcome)).toEqual([
      "failed",
      "failed",
      "error",
    ]);
  });

  it.each([
    ["cut short", (bytes) => bytes.subarray(0, bytes.length >> 1)],
    ["overwritten", (bytes) => bytes.fill(0xff, 5, 200)],
  ])("says that a file is damaged when it is %s", async (_, damage) => {
    const { folder, parquet, check } = workshop();
    const source = await parquet("in.parquet", "select range as id from range(1000)");
    writeFileSync(source, damage(readFileSync(source)));
    await expect(check(source, { columns: { id: columns.id } })).rejects.toThrow(
      /^in.parquet {2}the Parquet file is damaged/,
    );
    expect(readdirSync(folder)).toEqual(["in.parquet"]);
  });

  it("blocks a file with a column twice, and refuses decimals that DuckDB would round", async () => {
    const { parquet, check } = workshop();
    const patched = async (sql, from, to) => {
      const path = await parquet("in.parquet", sql);
      writeFileSync(path, readFileSync(path, "latin1").replaceAll(from, to), "latin1");
      return check(path, { columns: { left: {} } });
    };
    const doubled = await patched("select 'a' as left, 'b' as lift", "lift", "left");
    expect(doubled.rule("schema.duplicate_columns").outcome).toBe("failed");
    // In the footer, 38 and 50 are the bytes "L" and "d".
    await expect(patched("select 1::decimal(38,0) as left", "\x15L", "\x15d")).rejects.toThrow(
      "a decimal of 50 digits",
    );
  });

  it.each([
    ["items of lists", "select list_resize([1], 1000, 1) as v from range(51_000)", "51,000,000 values, past the limit"],
    ["copies of a text", "select repeat('x', 50_000) as v from range(6000)", "more than the limit of 20,000 times"],
  ])("refuses a tiny file of very many %s", async (_, sql, message) => {
    const { parquet, check } = workshop();
    const source = await parquet("in.parquet", sql, "row_group_size 60_000_000", "compression zstd");
    await expect(check(source, { columns: { v: {} } })).rejects.toThrow(message);
  });

  it("refuses a file whose footer only claims very many rows", async () => {
    const { parquet, check } = workshop();
    const source = await parquet("in.parquet", "select 1 as v from range(1_100_000)", "row_group_size 2_000_000");
    // In the footer, these are 1,100,000 and 134,217,727.
    writeFileSync(source, readFileSync(source, "latin1").replaceAll("\xc0\xa3\x86\x01", "\xfe\xff\xff\x7f"), "latin1");
    await expect(check(source, { columns: { v: {} } })).rejects.toThrow("it has 134,217,727 values");
  });

  it("takes more values than that from a file that is written as usual, though all are null", async () => {
    const { parquet, check } = workshop();
    const nulls = Array.from({ length: 50 }, (_, i) => `null::int as c${i}`);
    const source = await parquet("in.parquet", `select ${nulls} from range(1_100_000)`);
    const run = await check(source, { columns: { c0: { type: "integer" } }, extra_columns: "drop" });
    expect(run.report.rows.received).toBe(1_100_000);
  });

  it.each([
    [undefined, 100],
    ["duckdb", 3200],
  ])("checks every column of a wide file, on the engine %s for %i rows", async (engine, rows) => {
    const { parquet, check } = workshop();
    const names = Array.from({ length: 210 }, (_, i) => `c${i}`);
    const values = names.map(
      (name, i) => `case range when 1 then null when ${2 + (i % 90)} then -1 else 0 end as ${name}`,
    );
    const own = Object.fromEntries(names.map((name) => [name, { type: "integer", min: 0 }]));
    const run = await check(await parquet("in.parquet", `select ${values} from range(${rows})`), { columns: own });
    expect(run.report.source.engine).toBe(engine);
    expect([run.quarantine.length, run.reasonsByRow[31]]).toEqual([90, "c29.min;c119.min;c209.min"]);
    expect(names.map((name) => run.rule(`${name}.min`))).toMatchObject(
      names.map(() => ({ failed_rows: 1, not_evaluated: 1 })),
    );
    expect(run.report.columns).toMatchObject(names.map((name) => ({ name, sum: -1 })));
  });

  it("finds the one value that is empty, padded, listed as missing or not composed", async () => {
    const { parquet, check } = workshop();
    const odd = { empty: "''", before: "' x'", after: "'x' || chr(11)", listed: "'n/a'", apart: "'e' || chr(769)" };
    const values = Object.entries(odd).map(([name, sql], row) => `if(range = ${row}, ${sql}, 'x') as "${name}"`);
    const own = Object.fromEntries(Object.keys(odd).map((name) => [name, { required: true, values: ["x", "é"] }]));
    const source = await parquet("in.parquet", `select ${values} from range(5)`);
    const run = await check(source, { columns: own, missing_values: ["n/a"] });
    expect([run.report.source.engine, run.reasonsByRow]).toEqual([
      "duckdb",
      { 0: "empty.required", 3: "listed.required" },
    ]);
  });

  it("serves as a companion table", async () => {
    const { parquet, text, check } = workshop();
    const known = await parquet("known.parquet", "select 2.0::double as id");
    const own = { id: { type: "integer", references: "known.id" } };
    expect((await check(text("a.csv", "id", "1", "2"), { columns: own }, { with: { known } })).reasonsByRow).toEqual({
      0: "id.references",
    });
  });
});

describe("Parquet as the clean output", () => {
  const write = (columns, ...lines) => {
    const { text, check } = workshop();
    return check(text("a.csv", ...lines), { columns }, { outFormat: "parquet" });
  };

  it("has exact types that fit the clean rows, under any names", async () => {
    const types = {
      'a"b': "integer",
      huge: "integer",
      price: "decimal",
      fine: "timestamp",
      ok: "boolean",
      doc: "json",
    };
    const columns = Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }]));
    const run = await write(
      { ...columns, price: { type: "decimal", scale: 3 } },
      '"a""b",huge,price,fine,ok,doc,zip',
      '9007199254740993,9223372036854775808,1.5,2026-01-01T01:00:00.123456789+01:00,y,"[1, 2]","00\r\n7"',
      "1,1,1e-50,,,,",
    );
    expect(Object.values(await typesOf(run.clean)).join("; ")).toMatch(
      /^BIGINT; DECIMAL\(38,0\); DECIMAL\(18,3\); TIMESTAMP.*NS.*; BOOLEAN; JSON; VARCHAR$/,
    );
    expect(await select(`from '${run.clean}'`)).toEqual([
      [
        "9007199254740993",
        "9223372036854775808",
        "1.500",
        "2026-01-01 00:00:00.123456789+00",
        "true",
        "[1, 2]",
        "00\r\n7",
      ],
    ]);
  });

  it("holds a long record, and no record", async () => {
    const long = await write({ v: {} }, "v", "x".repeat(5_000_000));
    const none = await write({ v: { max_length: 0 } }, "v", "x");
    expect(await select(`select length(v) from read_parquet(['${long.clean}', '${none.clean}'])`)).toEqual([
      ["5000000"],
    ]);
  });

  it("never rounds a value to fit", async () => {
    await expect(write({ v: { type: "decimal" } }, "v", "1e30", "1e-30")).rejects.toThrow(
      "Parquet cannot hold `v` exactly",
    );
  });

  it("can be copied with some columns masked", async () => {
    const { clean } = await write({ id: { type: "integer" }, age: { type: "integer" } }, "id,age", "1,40", "2,");
    writeFileSync(`${clean}.masked.parquet`, await buffer(maskParquet(clean, (name) => name === "age", "***")));
    expect(await select(`from '${clean}.masked.parquet'`)).toEqual([
      ["1", "***"],
      ["2", null],
    ]);
  });
});
