// What every target must do. Each database runs these through the built command.

import { setTimeout } from "node:timers/promises";
import { expect, it, vi } from "vitest";
import { scratch } from "./built.ts";

export const CONTRACT = `
dataset: orders
max_quarantined: 50%
columns:
  id: { type: integer, required: true, unique: true }
  day: { type: date }
  amount: { type: decimal, min: 0 }
  note: {}
`;
export const csv = (...rows) => `id,day,amount,note\n${rows.join("\n")}\n`;
export const FIRST = csv("1,2026-01-01,10.50,a", '2,2026-01-02,0.10,"b, ""c""\nd"', "3,2026-01-02,-1,bad", "4,,,");
export const SECOND = csv("2,2026-01-02,7.25,new", "5,2026-01-03,1.00,é");
export const many = (from, count) =>
  csv(Array.from({ length: count }, (_, i) => `${from + i},2026-02-01,1.25,n${i}`).join("\n"));

/** `open(place)` gives an empty database: its `address(table)`, `sql(text)` that gives lines, and `isWriting()`. */
export function setUpWith(open) {
  return (files = {}) => {
    const place = scratch({ "c.yaml": CONTRACT, "first.csv": FIRST, "second.csv": SECOND, ...files });
    const db = open(place);
    const args = (source, ...more) => ["check", source, "-c", "c.yaml", "--publish", db.address("orders"), ...more];
    const publish = (...given) => place.rowgate(...args(...given));
    const ids = () => db.sql("select id from orders order by id").join(" ");
    const seeded = () => expect(publish("first.csv")).toMatchObject({ status: 0, stderr: "" });
    return { ...place, ...db, args, publish, ids, seeded };
  };
}

export function behavesAsATarget(setUp, { dropsRow, afterEachRow, narrow }) {
  it("makes a typed table and its quarantine, and reports what it compared", () => {
    const { publish, sql, ids } = setUp();
    const report = JSON.parse(publish("first.csv", "--json").stdout);
    expect(ids()).toBe("1 2 4");
    expect(sql("select sum(amount) * 10, count(note), max(day) from orders")[0]).toMatch(/^106(\.0+)?\|2\|2026-01-02$/);
    expect(sql("select _run, _row, _line, _reasons, _record from orders_quarantine")).toEqual([
      `${report.id}|2|5|amount.min|{"id":"3","day":"2026-01-02","amount":"-1","note":"bad"}`,
    ]);
    expect(report.publication).toMatchObject({ mode: "append", written: 3, replaced: 0, quarantined: 1 });
    expect(report.publication.audit).toEqual({
      rows: { clean: 3, target: 3 },
      keys: { columns: ["id"], matched: 3 },
      sums: [
        { column: "id", clean: "7", target: "7" },
        { column: "amount", clean: "10.60", target: "10.60" },
      ],
    });
  });

  it("gives back as a source what it was given, and only the rows of --where", () => {
    const { seeded, rowgate, address, read } = setUp();
    seeded();
    const run = rowgate(
      "check",
      address("orders"),
      "-c",
      "c.yaml",
      "--out",
      "back",
      "--where",
      "id > 1 -- not the first",
    );
    expect(run.stderr).toBe("");
    expect(read("back/clean.csv").replace("0.10", "0.1")).toBe(csv('2,2026-01-02,0.1,"b, ""c""\nd"', "4,,,"));
  });

  it("counts a row of nulls as a record, and serves as a companion table", () => {
    const { sql, rowgate, address, write } = setUp();
    sql(
      "create table orders (id integer, day date, amount numeric, note text); insert into orders (id) values (null), (1), (2)",
    );
    const { rows } = JSON.parse(rowgate("check", address("orders"), "-c", "c.yaml", "--json").stdout);
    expect(rows).toMatchObject({ received: 3, quarantined: 1 });
    write("r.yaml", CONTRACT.replace("unique: true", "references: known.id"));
    const run = rowgate("check", "second.csv", "-c", "r.yaml", "--with", `known=${address("orders")}`, "--json");
    expect(JSON.parse(run.stdout).rows).toMatchObject({ clean: 1, quarantined: 1 });
  });

  it.each([
    ["append", "1 2 2 4 5", 0],
    ["replace", "2 5", 3],
    ["upsert", "1 2 4 5", 1],
    ["partition:day", "1 2 4 5", 1],
  ])("by %s leaves %s", (mode, expected, replaced) => {
    const { seeded, publish, ids, sql } = setUp();
    seeded();
    const run = publish("second.csv", "--mode", mode, "--json");
    expect(run.stderr).toBe("");
    expect(JSON.parse(run.stdout).publication).toMatchObject({ written: 2, replaced });
    expect(ids()).toBe(expected);
    expect(sql("select id from orders where note = 'new'")).toEqual(["2"]);
  });

  it("asks for a mode once there are rows, and appends a batch once for each --at", () => {
    const { seeded, publish, ids, sql } = setUp();
    seeded();
    expect(publish("second.csv")).toMatchObject({ status: 2, stderr: expect.stringContaining("--mode") });
    expect(publish("first.csv", "--mode", "append").stdout).toContain("is unchanged");
    expect([ids(), ...sql("select count(*) from orders_quarantine")]).toEqual(["1 2 4", "1"]);
    for (const _ of [1, 2]) publish("first.csv", "--mode", "append", "--at", "2026-03-01");
    expect(ids()).toBe("1 1 2 2 4 4");
  });

  it("knows a batch by its clean rows, whatever the format of the files", () => {
    const { publish, sql } = setUp({
      "c.yaml": `${CONTRACT}derive: { twice: amount * 2 }`,
      "b.csv": 'id,day,amount,note,more\n1,2026-01-01,10.5,"a",x\n2,,0.125,,\n',
      "b.jsonl": '{"id":1,"day":"2026-01-01","amount":10.5,"note":"a","more":"x"}\n{"id":2,"amount":0.125}\n',
    });
    expect(publish("b.csv").stderr).toBe("");
    const again = [...["tsv", "jsonl", "parquet"].map((format) => ["b.csv", "--out-format", format]), ["b.jsonl"]];
    for (const args of again) expect(publish(...args, "--mode", "append").stdout, `${args}`).toContain("is unchanged");
    expect(sql("select count(*) from orders")).toEqual(["2"]);
  });

  it("names the row and column of a zero byte, and takes the batch once such rows are set aside", () => {
    const { publish, write, ids } = setUp({ "zero.csv": csv("1,,-1,", "2,,,", "3,,,a\0b", "4,,,") });
    expect(publish("zero.csv").stderr).toMatch(
      /cannot hold note "a\\u0000b" exactly as text, in row 2 .*\n.*zero byte/i,
    );
    write("c.yaml", CONTRACT.replace("note: {}", String.raw`note: { pattern: '[^\x00]*' }`));
    expect([publish("zero.csv").stderr, ids()]).toEqual(["", "2 4"]);
  });

  it("is left as it was by a blocked batch, a dry run and a dropped row", () => {
    const { seeded, publish, ids, sql, read } = setUp({ "bad.csv": csv("9,,-1,") });
    seeded();
    const clean = read("rowgate-out/orders/clean.csv");
    expect(publish("bad.csv", "--mode", "replace").status).toBe(1);
    expect(publish("second.csv", "--mode", "replace", "--dry-run").status).toBe(0);
    sql(dropsRow);
    for (const mode of ["append", "replace", "upsert", "partition:day"]) {
      const run = publish("second.csv", "--mode", mode);
      expect(run, mode).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("1 key is missing from the table (5)"),
      });
    }
    expect([ids(), read("rowgate-out/orders/clean.csv")]).toEqual(["1 2 4", clean]);
  });

  it("takes a repair, but never in place of the table", () => {
    const { seeded, publish, ids, read, write } = setUp();
    seeded();
    write("mended.csv", read("rowgate-out/orders/quarantine.csv").replace(",-1,bad", ",1,bad"));
    expect(publish("mended.csv", "--mode", "replace")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("repair"),
    });
    expect(publish("mended.csv", "--mode", "append").status).toBe(0);
    expect(ids()).toBe("1 2 3 4");
  });

  it("refuses values that it would round, even when their errors cancel and there is no key", () => {
    const { publish, sql, ids } = setUp({
      "c.yaml": CONTRACT.replace(", unique: true", ""),
      "fine.csv": csv("1,,0.10000000000000000001,", "2,,0.09999999999999999999,"),
    });
    sql(`create table orders (id integer, day date, amount ${narrow}, note text)`);
    expect(publish("fine.csv")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/cannot hold amount "0\.\d+" exactly/),
    });
    expect(ids()).toBe("");
  });

  it("refuses text whose leading zeros a column of numbers would drop", () => {
    const { publish, sql, ids } = setUp({ "zip.csv": csv("1,,,00420"), "plain.csv": csv("1,,,420", "2,,,0") });
    sql("create table orders (id integer, day date, amount numeric, note integer)");
    expect(publish("zip.csv").stderr).toContain('cannot hold note "00420" exactly');
    expect([publish("plain.csv").stderr, ids()]).toEqual(["", "1 2"]);
  });

  it("takes every value of a lone column, even one that reads as the end of the data", () => {
    const { publish, sql } = setUp({ "c.yaml": "dataset: d\ncolumns: { s: {} }", "s.csv": "s\na\n\\.\n\nb\n" });
    expect(publish("s.csv").stderr).toBe("");
    expect(sql("select coalesce(s, 'null') from orders")).toEqual(["a", "\\.", "null", "b"]);
  });

  it("replaces the partition of a missing value too", () => {
    const { seeded, publish, ids } = setUp({ "undated.csv": csv("7,,,", "8,2026-01-01,,") });
    seeded();
    expect([publish("undated.csv", "--mode", "partition:day").stderr, ids()]).toEqual(["", "2 7 8"]);
  });

  it("is left as it was when two keys' amounts change places", () => {
    const { seeded, publish, sql, ids } = setUp({ "two.csv": csv("6,,1,", "7,,2,") });
    seeded();
    sql(afterEachRow("update orders set amount = 3 - amount where id = new.id"));
    expect([publish("two.csv", "--mode", "append").stderr, ids()]).toEqual([
      expect.stringContaining("2 keys are different (6, 7)"),
      "1 2 4",
    ]);
  });

  it("keeps indexes and views when its rows are replaced, and refuses a deletion that would cascade", () => {
    const { seeded, publish, sql, ids } = setUp();
    seeded();
    sql("create unique index one_id on orders (id); create view ids as select id from orders");
    expect(publish("second.csv", "--mode", "replace").status).toBe(0);
    expect(sql("select * from ids order by 1")).toEqual(["2", "5"]);
    expect(publish("first.csv", "--mode", "append").stderr).toMatch(/unique/i);
    sql("create table lines (id integer references orders (id) on delete cascade); insert into lines values (2)");
    expect(publish("first.csv", "--mode", "replace").stderr).toContain("`lines`");
    expect(publish("first.csv", "--mode", "upsert").status).toBe(0);
    expect([ids(), ...sql("select * from lines")]).toEqual(["1 2 4 5", "2"]);
  });

  it("refuses to replace a partition whose rows would take the table's others with them", () => {
    const { publish, sql, ids } = setUp();
    sql(`create table orders (id integer primary key, day date, amount numeric, note text,
        parent integer references orders (id) on delete cascade);
      insert into orders (id, day, parent) values (2, '2026-01-02', null), (9, '2025-12-31', 2)`);
    expect([publish("second.csv", "--mode", "partition:day").status, ids()]).toEqual([2, "2 9"]);
    expect([publish("second.csv", "--mode", "replace").stderr, ids()]).toEqual(["", "2 5"]);
  });

  it("keeps odd names as names, and takes every type from JSON", () => {
    const odd = `x"); drop table t; -- $1 ?`;
    const columns = {
      [odd]: { unique: true },
      Select: { type: "boolean" },
      at: { type: "timestamp" },
      j: { type: "json" },
    };
    const { rowgate, address, sql } = setUp({
      "c.yaml": JSON.stringify({ dataset: "d", columns }),
      "b.jsonl": JSON.stringify({
        [odd]: "007",
        Select: true,
        at: "2026-01-01T12:00:00.5+02:00",
        j: { a: [1] },
        more: "'",
      }),
    });
    for (const mode of ["append", "upsert"]) {
      expect(
        rowgate("check", "b.jsonl", "-c", "c.yaml", "--publish", address("My 'T'; --"), "--mode", mode).stderr,
      ).toBe("");
    }
    const query = `select "x""); drop table t; -- $1 ?", more from "My 'T'; --" where "Select" and "at" = '2026-01-01T10:00:00.5Z'`;
    expect(sql(query)).toEqual(["007|'"]);
    expect(rowgate("check", address("My 'T'; --"), "-c", "c.yaml").status).toBe(0);
  });

  it("is left as it was by a kill", async () => {
    const { seeded, start, args, ids, isWriting, publish } = setUp({ "many.csv": many(100, 300_000) });
    seeded();
    const { child, ended } = start(...args("many.csv", "--mode", "replace"));
    await vi.waitUntil(isWriting, { timeout: 60_000, interval: 10 });
    await setTimeout(20);
    child.kill("SIGKILL");
    expect((await ended).signal).toBe("SIGKILL");
    expect(ids()).toBe("1 2 4");
    expect(publish("second.csv", "--mode", "replace").status).toBe(0);
  });

  it("takes publishers one at a time", async () => {
    const { start, args, sql } = setUp({ "a.csv": many(1e6, 30_000), "b.csv": many(2e6, 30_000) });
    const together = async (mode, ...sources) => {
      const runs = sources.map((source, i) => start(...args(source, "--mode", mode, "--out", `out${i}`)).ended);
      expect((await Promise.all(runs)).map(({ stderr }) => stderr).join("")).toBe("");
    };
    await together("append", "a.csv", "a.csv", "a.csv");
    expect(sql("select count(*) from orders")).toEqual(["30000"]);
    await together("replace", "a.csv", "b.csv");
    expect(sql("select count(*), max(id) - min(id) from orders")).toEqual(["30000|29999"]);
  });

  it("names a table or a column that is not there", () => {
    const { sql, rowgate, address, publish } = setUp();
    sql("create table orders (id integer, day date, amount numeric)");
    expect(rowgate("check", address("order"), "-c", "c.yaml")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/no (such )?table/),
    });
    expect(publish("first.csv")).toMatchObject({ status: 2, stderr: expect.stringContaining("has no column `note`") });
  });
}
