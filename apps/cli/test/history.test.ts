import { once } from "node:events";
import { existsSync, readdirSync, statSync, watch } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Libsql from "libsql";
import { describe, expect, it } from "vitest";
import { check } from "../../../dist/library.js";
import { scratch } from "./built.ts";
import { commandsOf, withExamples } from "./manual.ts";
import { served } from "./served.ts";

const CONTRACT = "dataset: orders\nmax_quarantined: 50%\ncolumns:\n  id: { type: integer }\n  email: { pii: true }\n";
const FILES = { "c.yaml": CONTRACT, "a.csv": "id,email\n1,a\nx,secret\n" };
const CHECK = ["check", "a.csv", "-c", "c.yaml"];

const runsIn = ({ rowgate }) => JSON.parse(rowgate("runs", "--limit", "1000", "--json").stdout).items;

describe("rowgate check", () => {
  it("shows what the monitors find, and leaves the status alone", () => {
    const { rowgate, write } = scratch(FILES);
    rowgate(...CHECK);
    write("a.csv", "id,email,zone\n1,a,b\n");
    expect(rowgate(...CHECK)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("◆ schema  Column `zone` is new."),
    });
  });

  it("makes no workspace in a dry run, and nor does reading", () => {
    const { rowgate, path } = scratch(FILES);
    for (const args of [[...CHECK, "--dry-run"], ["runs"], ["lineage"]]) expect(rowgate(...args).status).toBe(0);
    expect(existsSync(path(".rowgate"))).toBe(false);
  });

  it("takes none of a pipe's bytes to tell one batch from another", () => {
    const { shell } = scratch(FILES);
    expect(JSON.parse(shell("rowgate check <(cat a.csv) -c c.yaml --format csv --json").stdout).rows.received).toBe(2);
  });

  it.each([
    ["a folder", "days", "echo 2,b >> days/a.csv"],
    [
      "a table",
      "shop.db#orders",
      "rowgate check a.csv -c c.yaml --publish shop.db#orders --mode append --at 2020-01-01",
    ],
  ])("supersedes the run of %s until its rows change", (_, source, change) => {
    const place = scratch({ ...FILES, "days/a.csv": FILES["a.csv"] });
    const check = `rowgate check ${source} -c c.yaml`;
    place.shell(`rowgate ${CHECK.join(" ")} --publish shop.db#orders; ${check}; ${check}; ${change}; ${check}`);
    const runs = runsIn(place).filter((run) => run.source === source);
    expect(runs.map((run) => run.superseded_by)).toEqual([null, null, runs[1].id]);
  });

  it("records in $ROWGATE_DB_URL, and later if that cannot be opened", () => {
    const { shell } = scratch(FILES);
    const withUrl = (script) => shell(`export ROWGATE_DB_URL=file:shared/history.db; ${script}`);
    expect(withUrl(`rowgate ${CHECK.join(" ")}`)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("The run waits"),
    });
    expect(withUrl("mkdir shared; rowgate monitor").stdout).toContain("Recorded 1 run");
    expect(JSON.parse(withUrl("rowgate runs show --json").stdout).files.quarantine).toBe(true);
  });

  it("loses no run, and mixes up no quarantine, when twelve commands and a server write at once", async () => {
    const numbers = Array.from({ length: 12 }, (_, i) => i);
    const batch = (i) => `id,email\n1,a\nx${i},a\n`;
    const place = await served({ ...FILES, ...Object.fromEntries(numbers.map((i) => [`${i}.csv`, batch(i)])) });
    await place.send("PUT", "/api/datasets/orders/contract", CONTRACT);
    const commands = numbers.map((i) => place.start("check", `${i}.csv`, "-c", "c.yaml").ended);
    const uploads = [12, 13, 14].map((i) =>
      place.send("POST", `/api/datasets/orders/batches?filename=${i}.csv`, batch(i)),
    );
    for (const ending of await Promise.all(commands)) expect(ending).toMatchObject({ status: 0, stderr: "" });
    await Promise.all(uploads);

    const runs = runsIn(place);
    expect(new Set(runs.map(({ source }) => source)).size).toBe(15);
    for (const { id, source } of runs)
      expect((await place.get(`/api/runs/${id}/quarantine`)).items[0].record.id).toBe(
        `x${Number.parseInt(source, 10)}`,
      );
  });

  it("leaves a database that opens, with no half run, when it is killed as it writes", async () => {
    // A wide report makes the write long enough to be caught.
    const names = Array.from({ length: 3000 }, (_, i) => `c${i}`);
    const place = scratch({ ...FILES, "a.csv": `id,email,${names}\n1,a,${names}\nx,a,${names}\n` });
    place.rowgate(...CHECK);
    const signals = [];
    for (let day = 1; day <= 4; day++) {
      const { child, ended } = place.start(...CHECK, "--at", `2026-01-0${day}`);
      const watcher = watch(place.path(".rowgate"), (event, name) => {
        if (
          event === "change" &&
          name.endsWith("-wal") &&
          statSync(place.path(".rowgate/rowgate.db-wal"), { throwIfNoEntry: false })?.size
        )
          child.kill("SIGKILL");
      });
      signals.push((await ended).signal);
      watcher.close();
      expect(place.rowgate("runs").status).toBe(0);
    }
    expect(signals).toContain("SIGKILL");

    const db = new Libsql(place.path(".rowgate/rowgate.db"));
    expect(db.prepare("pragma integrity_check").raw().all()).toEqual([["ok"]]);
    expect(db.prepare("select id from runs where seq not in (select run from run_details)").all()).toEqual([]);
    db.close();
    for (const { id } of runsIn(place)) expect(existsSync(place.path(`.rowgate/kept/${id}/quarantine.csv`))).toBe(true);
  });
});

describe("a shared server", () => {
  it("is sent the report, the contract and the quarantine with pii masked, and its history is read", async () => {
    const server = await served();
    const { shell, write, path } = scratch(FILES);
    const token = server.tokenOf("admin");
    const remotely = (script) => shell(`export ROWGATE_SERVER=${server.url} ROWGATE_TOKEN=${token}; ${script}`);
    const { id } = JSON.parse(remotely(`rowgate ${CHECK.join(" ")} --json`).stdout);
    expect((await server.get(`/api/runs/${id}/quarantine`, token)).items).toMatchObject([
      { record: { id: "x", email: "***" } },
    ]);
    expect((await server.get("/api/datasets/orders/contract", token)).text).toBe(CONTRACT);

    write("a.csv", "id,email,zone\n1,a,b\n");
    expect(remotely(`rowgate ${CHECK.join(" ")}`).stdout).toContain("Column `zone` is new.");
    expect(remotely("rowgate runs; rowgate lineage orders; rowgate incidents resolve 1").stdout).toMatch(
      new RegExp(`${id}.*a.csv \\(file\\).*resolved`, "s"),
    );
    expect(existsSync(path(".rowgate"))).toBe(false);
  });

  it("gets a run later when it is away, and the verdict stands", async () => {
    const server = await served();
    const client = scratch(FILES);
    server.child.kill("SIGTERM");
    await server.ended;
    const away = client.rowgate(...CHECK, "--server", server.url);
    expect(away).toMatchObject({ status: 0, stderr: expect.stringMatching(/cannot be reached.*The run waits/) });
    expect(JSON.parse(client.read("rowgate-out/orders/report.json")).monitors).toBeUndefined();

    await once(server.start("serve", "--port", new URL(server.url).port).child.stdout, "data");
    expect(client.rowgate(...CHECK, "--at", "2026-01-01", "--server", server.url)).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect(runsIn(server)).toHaveLength(2);
    expect(readdirSync(client.path(".rowgate/unsent"))).toEqual([]);
  });

  it.each(["monitors: { volume: block }", "checks: [{ name: usual, metric: row_count, vs_average: 3, min: 50% }]"])(
    "must be reached by a contract with %s, or nothing is published",
    async (blocker) => {
      const server = await served();
      server.tokenOf("writer");
      const { rowgate, path } = scratch({ ...FILES, "c.yaml": `${CONTRACT}${blocker}\n` });
      expect(rowgate(...CHECK, "--server", server.url)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/needs its history.*401/),
      });
      expect(existsSync(path("rowgate-out/orders/clean.csv"))).toBe(false);
    },
  );
});

describe("the library", () => {
  it("records a file's run, unless it is told not to", async () => {
    const place = scratch(FILES);
    const options = { contract: place.path("c.yaml"), out: place.path("out") };
    const { report } = await check(place.path("a.csv"), { ...options, history: { home: place.path(".rowgate") } });
    expect((await check(place.path("a.csv"), { ...options, history: false })).report.monitors).toBeUndefined();
    expect(runsIn(place)).toMatchObject([{ id: report.id }]);
  });
});

describe("the commands that administer a workspace", () => {
  it("each print JSON", () => {
    const { rowgate } = scratch(FILES);
    rowgate(...CHECK);
    const printed = (line) => JSON.parse(rowgate(...line.split(" "), "--json").stdout);
    expect(printed("token create --role viewer --name ci --expires-in 2d")).toMatchObject({
      token: expect.stringMatching(/^rg_/),
    });
    expect(printed("token revoke ci").state).toBe("revoked");
    expect(printed("token list").items).toMatchObject([{ name: "ci", role: "viewer" }]);
    expect(printed("alert add http://127.0.0.1:1/hook --owner ops")).toMatchObject({ id: 1, owner: "ops" });
    expect(printed("alert remove 1").id).toBe(1);
    expect(printed("alert list").items).toEqual([]);
    expect(printed("monitor")).toMatchObject({ datasets: 1, late: [] });
    expect(printed("prune --forget orders")).toMatchObject({ runs: 1, files: 1 });
  });

  it("test a receiver, and fail if it does not take the message", async () => {
    const { start, rowgate } = scratch();
    const hook = createServer((request, response) => response.writeHead(request.url === "/up" ? 200 : 404).end());
    await once(hook.listen(0, "127.0.0.1"), "listening");
    for (const path of ["up", "gone"]) rowgate("alert", "add", `http://127.0.0.1:${hook.address().port}/${path}`);
    const { child, ended } = start("alert", "test");
    expect(await text(child.stdout)).toMatch(/^✔ 1 .* delivered\n✖ 2 .* it answered 404\n$/);
    expect((await ended).status).toBe(2);
    hook.close();
  });

  it.each([
    ["prune", "nothing is named to delete"],
    ["prune --older-than 90", "such as 12h, 90d"],
    ["runs --dataset order", "Did you mean `orders`?"],
    ["alert add hooks.example.com", "not a plain HTTP URL"],
    ["lineage import c.yaml", "this is not JSON"],
    ["lineage import rowgate-out/orders/report.json", "this is not a dbt manifest"],
  ])("refuse `%s`", (line, message) => {
    const { rowgate } = scratch(FILES);
    rowgate(...CHECK);
    expect(rowgate(...line.split(" "))).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

describe("the manual", () => {
  it.each(["docs/history.md", "docs/lineage.md"])("shows what the commands of %s print", (page) => {
    const { shell } = withExamples();
    const anyRun = (output) => output.replace(/\d{8}T\d{6}-\w{8}/g, "RUN");
    expect(commandsOf(page)).not.toHaveLength(0);
    for (const { command, output } of commandsOf(page))
      expect(anyRun(shell(`cd examples/orders; exec 2>&1; ${command}`).stdout), command).toBe(anyRun(output));
  });
});
