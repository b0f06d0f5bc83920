import { existsSync } from "node:fs";
import Libsql from "libsql";
import { describe, expect, it } from "vitest";
import { ROOT } from "./built.ts";
import { behavesAsATarget, csv, setUpWith } from "./publishing.ts";

const setUp = setUpWith(({ path }) => ({
  address: (table) => `shop.db#${table}`,
  isWriting: () => existsSync(path("shop.db-journal")),
  sql(text) {
    const db = new Libsql(path("shop.db"));
    try {
      if (!text.startsWith("select")) return db.exec(text);
      return db
        .prepare(text)
        .raw()
        .all()
        .map((row) => row.join("|"));
    } finally {
      db.close();
    }
  },
}));

describe("an SQLite table", () => {
  behavesAsATarget(setUp, {
    dropsRow: "create trigger lose before insert on orders when new.id = 5 begin select raise(ignore); end",
    afterEachRow: (sql) => `create trigger meddle after insert on orders begin ${sql}; end`,
    narrow: "decimal",
  });

  it.each(["", "without rowid"])(
    "is audited on appended rows that come before its own, with a primary key %s",
    (kind) => {
      const { sql, publish, ids } = setUp();
      sql(
        `create table orders (id integer primary key, day, amount, note) ${kind}; insert into orders (id) values (99)`,
      );
      expect(publish("first.csv", "--mode", "append").stderr).toBe("");
      expect(ids()).toBe("1 2 4 99");
    },
  );

  it("is given numbers as numbers in columns of no type, so that an upsert finds its rows", () => {
    const { sql, publish } = setUp();
    sql("create table orders (id, day, amount, note); insert into orders (id) values (2)");
    expect(publish("second.csv", "--mode", "upsert").stderr).toBe("");
    expect(sql("select id, typeof(id), typeof(amount) from orders")).toEqual(["2|integer|real", "5|integer|integer"]);
  });

  it("has a row whose text does not decode set aside, and its other values read exactly", () => {
    const { sql, rowgate, read } = setUp();
    sql(`create table orders (id, day, amount, note);
      insert into orders values (1, null, 0.1 + 0.2, 'é,😀'), (2, null, 1, cast(x'ff41' as text)), (3, null, 1.234, x'00ff')`);
    expect(rowgate("check", "shop.db", "-c", "c.yaml").stdout).toContain("record.malformed");
    expect(read("rowgate-out/orders/clean.csv")).toBe(csv('1,,0.30000000000000004,"é,😀"', "3,,1.234,\\x00ff"));
  });

  it("is published to by two calls of the library at once, in one process", async () => {
    const { check } = await import(`${ROOT}/dist/library.js`);
    const { path, ids } = setUp();
    const options = { contract: path("c.yaml"), publish: path("shop.db#orders"), mode: "append", history: false };
    await Promise.all(["first", "second"].map((name) => check(path(`${name}.csv`), { ...options, out: path(name) })));
    expect(ids()).toBe("1 2 2 4 5");
  });

  it("is not made under the name of another format", () => {
    const { rowgate, path } = setUp();
    expect(rowgate("check", "first.csv", "-c", "c.yaml", "--publish", "shop.duckdb#orders").status).toBe(2);
    expect(existsSync(path("shop.duckdb"))).toBe(false);
  });

  it("is said to have the rows when the files then cannot be written", () => {
    const { publish, ids } = setUp({ "in/a.json": '{"id": 1}', "out/clean": "a file, where a folder must go" });
    const run = publish("in", "--out", "out");
    expect([run.status, run.stderr, ids()]).toEqual([2, expect.stringContaining("shop.db#orders has the rows"), "1"]);
  });

  it("is appended to when a column has the name of its rows' numbers", () => {
    const withColumn = (id) => `id,day,amount,note,_rowid_\n${id},,,,0 or true\n`;
    const { publish, ids } = setUp({ "a.csv": withColumn(1), "b.csv": withColumn(2) });
    for (const source of ["a.csv", "b.csv"]) expect(publish(source, "--mode", "append").stderr).toBe("");
    expect(ids()).toBe("1 2");
  });

  it("is left as it was when rows that others refer to do not return", () => {
    const { seeded, publish, sql, ids } = setUp();
    seeded();
    sql(
      "create unique index k on orders (id); create table lines (id references orders (id)); insert into lines values (1)",
    );
    expect(publish("second.csv", "--mode", "replace").stderr).toMatch(/^error: cannot publish .*FOREIGN KEY/);
    expect(ids()).toBe("1 2 4");
  });

  it("keeps all 64 bits of an integer", () => {
    const { sql, publish } = setUp({
      "big.csv": csv("9223372036854775807,,,"),
      "bigger.csv": csv("9223372036854775809,,,"),
    });
    expect(publish("big.csv").status).toBe(0);
    expect(sql("select cast(id as text) from orders")).toEqual(["9223372036854775807"]);
    expect(publish("bigger.csv", "--mode", "append").stderr).toContain("cannot hold id");
  });

  it("is named as the cause when its file is corrupt, and is not made by reading it", () => {
    const { rowgate, publish, write, path } = setUp();
    expect(rowgate("check", "none.db#orders", "-c", "c.yaml").status).toBe(2);
    expect(existsSync(path("none.db"))).toBe(false);
    write("shop.db", `SQLite format 3\0${"x".repeat(5000)}`);
    for (const run of [rowgate("check", "shop.db#orders", "-c", "c.yaml"), publish("first.csv")]) {
      expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("not a database") });
    }
  });
});
