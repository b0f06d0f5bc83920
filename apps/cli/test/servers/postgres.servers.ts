import { execFileSync } from "node:child_process";
import { afterAll, describe, expect, it, vi } from "vitest";
import { behavesAsATarget, CONTRACT, csv, many, setUpWith } from "../publishing.ts";
import { PASSWORD, startPostgres } from "./start.js";

const server = await startPostgres();
afterAll(server.stop);

const psql = (database, text) =>
  execFileSync("psql", ["-XAtq", "-c", text, `${server.url}/${database}`], { encoding: "utf8" })
    .split("\n")
    .filter(Boolean);

let made = 0;
const setUp = setUpWith(() => {
  const name = `shop${++made}`;
  psql("postgres", `create database ${name}`);
  const writers = `from pg_stat_activity where datname = '${name}' and application_name = 'rowgate' and backend_xid is not null`;
  return {
    writers,
    address: (table) => `${server.url}/${name}#${table}`,
    sql: (text) => psql(name, text),
    isWriting: () => psql(name, `select 1 ${writers}`).length > 0,
  };
});

describe("a PostgreSQL table", () => {
  behavesAsATarget(setUp, {
    dropsRow: `
      create function lose() returns trigger language plpgsql as 'begin return case when new.id = 5 then null else new end; end';
      create trigger lose before insert on orders for each row execute function lose()`,
    afterEachRow: (sql) => `
      create function meddle() returns trigger language plpgsql as 'begin ${sql}; return null; end';
      create trigger meddle after insert on orders for each row execute function meddle()`,
    narrow: "numeric(10, 2)",
  });

  it("names the row of a zero character in JSON, and takes text that only looks like one", () => {
    const { publish } = setUp({
      "c.yaml": "dataset: d\ncolumns: { j: { type: json } }",
      "b.jsonl": [["\\u0000"], ["\0"]].map((j) => JSON.stringify({ j })).join("\n"),
    });
    expect(publish("b.jsonl").stderr).toMatch(/cannot hold j .* exactly as jsonb, in row 1 /);
  });

  it("is left as it was by a dropped connection", async () => {
    const { seeded, start, args, ids, sql, writers } = setUp({ "many.csv": many(100, 300_000) });
    seeded();
    const { ended } = start(...args("many.csv", "--mode", "replace"));
    await vi.waitUntil(() => sql(`select pg_terminate_backend(pid) ${writers}`).length > 0, {
      timeout: 60_000,
      interval: 10,
    });
    expect(await ended).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^error: cannot publish .*connection/),
    });
    expect(ids()).toBe("1 2 4");
  });

  it("is audited after a deferred trigger has had its say", () => {
    const { seeded, sql, publish, ids } = setUp();
    seeded();
    sql(`
      create function lose() returns trigger language plpgsql as 'begin delete from orders where id = 5; return null; end';
      create constraint trigger lose after insert on orders initially deferred for each row execute function lose()`);
    expect(publish("second.csv", "--mode", "replace").stderr).toContain("did not reconcile");
    expect(ids()).toBe("1 2 4");
  });

  it("keeps its grants and its own columns, in any schema and whatever the session's settings", () => {
    const { sql, rowgate, address } = setUp({ "whole.csv": csv("1,2026-01-02,12.0,") });
    sql(`
      create schema "a.b"; create role reader${made};
      create table "a.b".orders (n serial, "ID" int, day timestamptz, amount int, note varchar(5));
      grant select on "a.b".orders to reader${made};
      alter database shop${made} set timezone = 'Asia/Tokyo'; alter database shop${made} set datestyle = 'German'`);
    expect(
      rowgate("check", "whole.csv", "-c", "c.yaml", "--publish", address('"a.b".orders'), "--mode", "replace").stderr,
    ).toBe("");
    const allowed = `has_table_privilege('reader${made}', '"a.b".orders', 'select')`;
    expect(sql(`select n, "ID", day = '2026-01-02 00:00Z', amount, ${allowed} from "a.b".orders`)).toEqual([
      "1|1|t|12|t",
    ]);
  });

  it("gives a column with no time zone the time in UTC", () => {
    const { publish, sql } = setUp({
      "c.yaml": CONTRACT.replace("type: date", "type: timestamp"),
      "t.csv": csv("1,2026-01-01T12:00:00+02:00,1,"),
    });
    sql("create table orders (id int, day timestamp, amount real, note text)");
    for (const mode of ["append", "partition:day"]) expect(publish("t.csv", "--mode", mode).stderr).toBe("");
    expect(sql("select day from orders")).toEqual(["2026-01-01 10:00:00"]);
  });

  it("refuses a time that it would round", () => {
    const { publish } = setUp({
      "c.yaml": CONTRACT.replace("type: date", "type: timestamp"),
      "fine.csv": csv("1,2026-01-01T00:00:00.1234567Z,1,"),
    });
    expect(publish("fine.csv").stderr).toContain('cannot hold day "2026-01-01T00:00:00.1234567Z" exactly');
  });

  it("refuses a time of day that it would round", () => {
    const { publish, sql } = setUp({ "a.csv": csv("1,,,10:00:00.6"), "b.csv": csv("1,,,9:05", "2,,,9:05:01.000") });
    sql("create table orders (id int, day date, amount numeric, note time(0))");
    expect(publish("a.csv").stderr).toContain('cannot hold note "10:00:00.6" exactly');
    expect(publish("b.csv").stderr).toBe("");
  });

  it("takes the rows that its policies allow a role", () => {
    const { sql, rowgate, address, ids } = setUp();
    const role = `writer${made}`;
    sql(`
      create table orders (id int, day date, amount numeric, note text); create role ${role} login password '${PASSWORD}';
      grant all on orders to ${role}; grant create on schema public to ${role};
      alter table orders enable row level security; create policy few on orders using (id < 5)`);
    const to = ["-c", "c.yaml", "--publish", address("orders").replace("etl", role), "--mode", "append"];
    expect(rowgate("check", "first.csv", ...to).stderr).toBe("");
    expect(rowgate("check", "second.csv", ...to).stderr).toContain("violates row-level security");
    expect(ids()).toBe("1 2 4");
  });

  it("is reconciled with a file by the rows of --where, and by keys of its own types", () => {
    const { sql, rowgate, address } = setUp({ "t.csv": "at,ok,n\n2026-01-01T12:00:00+02:00,yes,1.5\n" });
    sql(
      "create table t (at timestamptz, ok bool, n numeric); insert into t values ('2026-01-01 10:00Z', true, 1.50), (null, null, 9)",
    );
    const run = rowgate("reconcile", "t.csv", address("t"), "--key", "at,ok,n", "--where", "ok");
    expect(run).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining("1 key agrees") });
  });

  it("is not made with a column whose name it would cut short", () => {
    const { publish } = setUp({ "long.csv": `id,day,amount,note,${"q".repeat(64)}\n1,,,,\n` });
    expect(publish("long.csv").stderr).toContain("longer than PostgreSQL's 63 bytes");
  });

  it("cannot be changed by --where", () => {
    const { seeded, rowgate, address, ids } = setUp();
    seeded();
    const where = "true)) to stdout; commit; delete from orders; copy (select (1";
    expect(rowgate("check", address("orders"), "-c", "c.yaml", "--where", where).status).toBe(2);
    expect(ids()).toBe("1 2 4");
  });

  it("names the cause and no secret, in messages, reports and the history", async () => {
    const { rowgate, address, seeded, contents } = setUp();
    seeded();
    const gone = await startPostgres();
    await gone.stop();
    const faults = [
      [address("orders").replace(PASSWORD, `${PASSWORD}x`), "password authentication failed"],
      [`${gone.url}/shop#orders`, "refused the connection"],
      [`${server.url}/nowhere?password=${PASSWORD}#orders`, '"nowhere" does not exist'],
      [address("orders").replace(PASSWORD, `1#/${PASSWORD}`), "Percent-encode"],
      [`${server.url}/shop`, "names no table"],
    ];
    for (const [url, cause] of faults) {
      for (const args of [[url], ["second.csv", "--publish", url]]) {
        const { status, stderr } = rowgate("check", ...args, "-c", "c.yaml");
        expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
        expect(stderr).not.toContain(PASSWORD);
      }
    }
    const mistyped = rowgate("check", "first.csv", "-c", "c.yaml", "--with", address("orders")).stderr;
    expect(mistyped).toMatch(/'postgres:\/\/127\.0\.0\.1:\d+\/shop\d+#orders' is invalid/);
    expect(rowgate("check", address("orders"), "-c", "c.yaml", "--out", "back").status).toBe(0);
    expect(Object.entries(contents()).filter(([, text]) => text.includes(PASSWORD))).toEqual([]);
  });
});
