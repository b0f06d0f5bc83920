// The built command, on a Spark of one process that asks for a token.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer } from "node:tls";
import { afterAll, expect, it, onTestFinished, vi } from "vitest";
import { select, workshop } from "../../../../packages/connectors/src/duckdb/duckdb.fixture.ts";
import { SPARK } from "../../../../packages/core/src/sql/index.ts";
import { scratch } from "../built.ts";
import { PASSWORD } from "../servers/start.js";
import { runSql, withSession } from "./client.ts";
import { expectSameOnTrial } from "./differential.ts";
import { eventsIn, loggingTo, rowsReadFrom } from "./event-log.ts";
import { startSpark } from "./start.js";

const log = mkdtempSync(join(tmpdir(), "rowgate-test-"));
const settings = {
  "spark.connect.authenticate.token": PASSWORD,
  // Some clusters have this by default.
  "spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version": 2,
  // On a few rows these cost more than they save. The standalone cluster has them.
  "spark.sql.adaptive.enabled": false,
  "spark.sql.codegen.wholeStage": false,
  "spark.sql.codegen.factoryMode": "NO_CODEGEN",
  ...loggingTo(log),
};
const spark = await startSpark({ settings });
const engine = `${spark.url}/;token=${PASSWORD}`;
afterAll(async () => {
  await spark.stop();
  rmSync(log, { recursive: true });
});

const CONTRACT = `dataset: orders
max_quarantined: 50%
columns:
  id: { unique: true }
  buyer.email: { format: email, pii: true }
  day: { type: date }
  price: { type: decimal, min: 0 }
`;
await runSql(
  engine,
  `create table raw as select id, named_struct('email', email) as buyer, date(day) as day, price from values
    ('A', 'a@example.com', '2026-08-01', 1.25), ('B', 'b@example.com', '2026-08-02', 2.50), ('C', 'c@example.com', '2026-08-02', 4.00),
    ('D', 'd@example.com', '2026-08-02', -1.00), ('D', 'private-word', '2026-08-02', 1.00) as rows(id, email, day, price)`,
);

function desk(contract = CONTRACT) {
  const place = scratch({ "c.yaml": contract });
  const args = (source, ...flags) => ["check", source, "-c", "c.yaml", "--engine", engine, ...flags];
  return { ...place, args, check: (...given) => place.rowgate(...args(...given)) };
}

const ask = (items, from) => withSession(engine, (session) => session.select(items, from));
const idsIn = async (path) => String(await select(`select id from '${path}/**/*.parquet' order by id`));
const waitUntil = (check) => vi.waitFor(check, { timeout: 300_000, interval: 100 });

/** A condition that holds up every task that reads a row, for as long as any test lasts. */
const STALL = "reflect('java.lang.Thread', 'sleep', 600000L + length(id)) is not null";
const stalledJobs = () => {
  const events = eventsIn(log);
  const runs = events.filter(({ sparkPlanInfo = {} }) => JSON.stringify(sparkPlanInfo).includes("java.lang.Thread"));
  const ids = runs.map(({ executionId }) => String(executionId));
  return events.filter((event) => "Job ID" in event && ids.includes(event.Properties?.["spark.sql.execution.id"]));
};

it("gives the vector engine's run", () => expectSameOnTrial(engine, 7));

it("publishes to a table once, and records the runs without the token or a pii value", async () => {
  const { check, rowgate, contents } = desk();
  const { stdout, stderr, status } = check("raw", "--publish", "clean");
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toContain('      id "D" comes more than once\n');
  expect(stdout).toContain("clean: 3 rows by append, and 2 to its quarantine table");
  expect(stdout).toContain("read back and reconciled: 3 rows and sum(price) = 7.75");
  expect(check("raw", "--publish", "clean").stderr).toContain("clean has rows already");
  expect(check("raw", "--publish", "clean", "--mode", "append").stdout).toContain("and is unchanged");

  expect(await ask(["count(*)", "sum(price)"], "clean")).toEqual([["3", "7.75"]]);
  expect(await ask(["_row", "_reasons", "get_json_object(_record, '$.price')"], "clean_quarantine order by 2")).toEqual(
    [
      [null, "id.unique;buyer.email.format", "1.00"],
      [null, "id.unique;price.min", "-1.00"],
    ],
  );
  const runs = JSON.parse(rowgate("runs", "--json").stdout).items;
  expect(runs.map(({ status }) => status)).toEqual(["quarantined", "failed", "quarantined"]);
  expect(JSON.stringify(contents())).not.toMatch(new RegExp(`${PASSWORD}|private-word`));
});

it("replaces one partition of a path, and leaves nothing else beside it", async () => {
  const { check, path } = desk();
  await runSql(
    engine,
    `create table days using parquet partitioned by (day) location '${path("lake/days")}' as
      select id, 'x' as \`buyer.email\`, 1.00 as price, date(day) as day from values ('old', '2026-08-01'), ('kept', '2026-07-31') as rows(id, day)`,
  );
  const { stdout, stderr } = check("raw", "--where", "id = 'A'", "--publish", "lake/days", "--mode", "partition:day");
  expect(stdout + stderr).toContain("1 row by partition of `day`, in place of 1");
  expect(await idsIn(path("lake/days"))).toBe("A,kept");
  expect(readdirSync(path("lake"))).toEqual(["days", "days_batches"]);
  expect(check("raw", "--publish", "lake/days", "--mode", "replace").stderr).toContain("cannot be replaced safely");
});

it("replaces a table only with a batch that has passed, and that it can hold", async () => {
  const { check } = desk();
  const replace = (where) => check("raw", "--where", where, "--publish", "narrow", "--mode", "replace");
  await runSql(
    engine,
    "create table narrow as select 'old' as id, 'x' as `buyer.email`, current_date as day, 1.0 as price",
  );
  expect(replace("id = 'D'").status).toBe(1);
  const rounded = replace("id = 'A'");
  expect([rounded.status, rounded.stderr]).toEqual([
    2,
    expect.stringContaining('cannot hold price "1.25" exactly as decimal(2,1)'),
  ]);
  expect(await ask(["id"], "narrow")).toEqual([["old"]]);
  expect(replace("id = 'B'").stdout).toContain("1 row by replace, in place of 1");
  expect(await ask(["id"], "narrow")).toEqual([["B"]]);
});

const IDS = "dataset: ids\ncolumns: { id: {} }\n";

it("does not publish over its source, by whatever name", async () => {
  const { check, path } = desk(IDS);
  await runSql(
    engine,
    `create table own using parquet location '${path("é 1")}' as select 'A' as id`,
    "create view none_of_own as select * from own where id > 'B'",
  );
  for (const source of ["default.own", "none_of_own", "./é 1"]) {
    expect(check(source, "--publish", "own", "--mode", "replace").stderr).toContain("which it reads");
  }
});

it("leaves alone a table that has the name of its ledger, and a path that is a pattern", async () => {
  const { check } = desk(IDS);
  await runSql(engine, "create view dough_batches as select 1 as loaves");
  expect(check("raw", "--publish", "dough").stderr).toContain("dough_batches is not Rowgate's own");
  expect(check("raw", "--publish", "lake/a[1]").stderr).toContain("for part of a pattern");
});

it("appends a batch once when two runs bring it at the same time", async () => {
  const { start, args, path } = desk(`${IDS}extra_columns: drop`);
  const runs = [1, 2].map(() => start(...args("raw", "--publish", "lake/clean", "--mode", "append")).ended);
  expect(await Promise.all(runs)).toMatchObject([{ status: 0 }, { status: 0 }]);
  expect(await idsIn(path("lake/clean"))).toBe("A,B,C,D,D");
  expect(readdirSync(path("lake"))).toEqual(["clean", "clean_batches"]);
});

it("moves no task's rows into a table if a later task fails", async () => {
  const late = "if(id < 2, 'early', raise_error('late'))";
  const insert = runSql(
    engine,
    "create table half (id string)",
    `insert into half select ${late} from range(0, 3, 1, 3)`,
  );
  await expect(insert).rejects.toThrow("late");
  expect(await ask(["id"], "half")).toEqual([]);
});

it("takes the names in a struct as text, however many there are", async () => {
  const { check } = desk(IDS);
  const names = [
    "content-type",
    "a`b\\",
    "c:int>) --",
    `\${env:HOME}`,
    ...Array.from({ length: 30 }, (_, i) => `f${i}`),
  ];
  const struct = `named_struct(${names.map((name) => `${SPARK.text(name)}, 1`)})`;
  await runSql(engine, `create view odd as select 'A' as id, array(map('k', ${struct})) as extra`);
  const replace = () => check("odd", "--publish", "nested", "--mode", "replace").stderr;
  expect([replace(), replace()]).toEqual(["", ""]);
  const [[found]] = await ask(["to_json(extra[0].k)"], "nested");
  expect(Object.keys(JSON.parse(found))).toEqual(names);
});

it("refuses a struct whose values the target would hold under other names", async () => {
  await runSql(
    engine,
    "create table places (id string, spot struct<lat: int, lon: int>)",
    "create view swapped as select 'A' as id, named_struct('lon', 10, 'lat', 60) as spot",
  );
  expect(desk(IDS).check("swapped", "--publish", "places").stderr).toContain("must have the target's fields");
});

it("shows no pii value that Spark's error quotes", () => {
  const { stderr } = desk().check("raw", "--where", "id = 'D' and to_number(buyer.email, '99') > 0", "--dry-run");
  expect(stderr).toContain("INVALID_FORMAT");
  expect(stderr).not.toMatch(/private-word|@example/);
});

it("reads the source three times, however many rules there are", async () => {
  const { parquet } = workshop();
  const scansWith = async (count) => {
    const checks = Array.from({ length: count }, (_, i) => [
      { name: `holds_${i}`, expect: `id <> ${i}` },
      { name: `once_${i}`, unique: ["id"], where: `id > ${i}` },
    ]);
    const source = await parquet(`rules-${count}.parquet`, "select range as id from range(1000)");
    const { check } = desk(
      JSON.stringify({ dataset: "ids", columns: { id: { type: "integer" } }, checks: checks.flat() }),
    );
    expect(check(source, "--dry-run").stdout).toContain(`${count} quarantined`);
    return rowsReadFrom(eventsIn(log), source) / 1000;
  };
  expect([await scansWith(1), await scansWith(12)]).toEqual([3, 3]);
});

it.each([
  ["'12,50'", "decimal", "a > 0", "the column `a` has numbers in another spelling"],
  ["'31.01.2026'", "date", "a < today()", "the column `a` has dates in another spelling"],
  ["'2026-01-01T00:00:00.0000001'", "timestamp", "a < now()", "the column `a` has a time that is finer"],
  ["9000000000000000000", "integer", "a + a > 0", "in `rule`, a result has more digits"],
])("names what it cannot do exactly with %s", async (value, type, holds, message) => {
  const source = await workshop().parquet("a.parquet", `select ${value} as a`);
  const { check } = desk(
    JSON.stringify({ dataset: "d", columns: { a: { type } }, checks: [{ name: "rule", expect: holds }] }),
  );
  const { status, stderr } = check(source, "--dry-run");
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

it("goes through TLS to a server that it trusts, and shows no token that is refused", async () => {
  const { start, path, read } = desk();
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
  const files = ["-keyout", path("key.pem"), "-out", path("cert.pem")];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject, ...files], { stdio: "ignore" });
  const proxy = createServer({ key: read("key.pem"), cert: read("cert.pem"), ALPNProtocols: ["h2"] }, (outer) => {
    const inner = connect(spark.port, "127.0.0.1");
    for (const socket of [outer, inner]) socket.on("error", () => {});
    outer.pipe(inner).pipe(outer);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const through = (token, run = start) => {
    const url = `sc://localhost:${proxy.address().port}/;use_ssl=true;token=${token}`;
    return run("check", "absent", "-c", path("c.yaml"), "--engine", url, "--dry-run").ended;
  };
  expect((await through(PASSWORD)).stderr).toMatch(/cannot reach Spark.*self.signed/);

  vi.stubEnv("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH", path("cert.pem"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const trusting = scratch().start;
  expect((await through(PASSWORD, trusting)).stderr).toContain("TABLE_OR_VIEW_NOT_FOUND");
  expect((await through("wrong-word", trusting)).stderr).toMatch(/^(?!.*wrong-word).*refused the token/s);
});

it("cancels its job when it is interrupted", async () => {
  const { start, args, path } = desk();
  const { child, ended } = start(...args("raw", "--where", STALL, "--publish", "lake/clean"));
  await waitUntil(() => expect(stalledJobs()).toHaveLength(1));
  child.kill("SIGINT");
  expect((await ended).signal).toBe("SIGINT");
  const [job] = stalledJobs();
  await waitUntil(() => {
    const end = eventsIn(log).find(
      (event) => event.Event === "SparkListenerJobEnd" && event["Job ID"] === job["Job ID"],
    );
    expect(end["Job Result"].Exception.Message).toContain("cancelled");
  });
  expect(readdirSync(path("lake"))).toEqual([]);
});

// This one ends the cluster.
it("leaves the target as it was when the cluster dies while publishing, and when it is not there", async () => {
  const { start, check, args, path, contents } = desk(IDS);
  await runSql(
    engine,
    `insert overwrite directory '${path("lake/clean")}' using parquet select 'old' as id`,
    "create view many as select sha2(string(id), 256) as id from range(300000)",
  );
  const before = contents("lake/clean");
  const flags = ["--publish", "lake/clean", "--mode", "replace"];
  const { ended } = start(...args("many", ...flags));
  const isWriting = (name) => {
    const own = path(`lake/${name}/whole`);
    return existsSync(own) && readdirSync(own).some((entry) => entry.startsWith(".spark-staging"));
  };
  await vi.waitUntil(() => readdirSync(path("lake")).some(isWriting), { timeout: 300_000, interval: 2 });
  await spark.stop();
  expect(await ended).toMatchObject({ status: 2, stderr: expect.stringContaining("was lost") });
  expect(check("many", ...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot reach Spark") });
  expect(contents("lake/clean")).toEqual(before);
});
