import { existsSync, readdirSync, statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { scratch } from "./built.ts";
import { served, servedIn } from "./served.ts";

const CONTRACT = "dataset: stock\nmax_quarantined: 50%\ncolumns: { qty: { type: integer, min: 0 } }\n";
const FILES = { "c.yaml": CONTRACT, "a.csv": "qty\n1\n-2\n" };
const CHECK = "rowgate check a.csv -c c.yaml > /dev/null";

describe("rowgate backup", () => {
  it("copies a server that is taking uploads, and another server starts from the copy alone", async () => {
    const live = await served();
    await live.send("PUT", "/api/datasets/stock/contract", CONTRACT);
    const token = live.tokenOf("admin");
    const upload = (n) =>
      live.send("POST", `/api/datasets/stock/batches?filename=${n}.csv`, `qty\n${n}\n-${n}\n`, token);
    await upload(1);
    const { ended } = live.start("backup", "backups/monday");
    await Promise.all([2, 3, 4].map(upload));
    expect(await ended).toMatchObject({ status: 0, stderr: "" });
    live.child.kill("SIGKILL");
    await live.ended;

    live.shell("rm -r .rowgate && cp -a backups/monday .rowgate");
    const restored = await servedIn(live);
    expect((await restored.send("GET", "/api/runs")).status).toBe(401);
    const { items } = await restored.get("/api/runs", token);
    expect(items.map(({ source }) => source)).toContain("1.csv");
    for (const { id, source } of items) {
      const n = Number.parseInt(source, 10);
      expect(await restored.get(`/api/runs/${id}/clean`, token)).toBe(`qty\n${n}\n`);
      expect(await restored.get(`/api/runs/${id}/quarantine.csv`, token)).toContain(`qty -${n} is less than 0`);
    }
    const next = await restored.send("POST", "/api/datasets/stock/batches?filename=5.csv", "qty\n5\n", token);
    expect(next.status).toBe(201);
  });

  it("takes a database that is kept outside the workspace, and shows the copy to its owner alone", () => {
    const { shell, path } = scratch(FILES);
    const { stdout } = shell(`export ROWGATE_DB_URL=apart.db; ${CHECK}; rowgate backup copy --json`);
    expect(JSON.parse(stdout)).toEqual({ folder: path("copy"), runs: 1 });
    expect(statSync(path("copy")).mode & 0o777).toBe(0o700);
    expect(statSync(path("copy/rowgate.db")).mode & 0o777).toBe(0o600);
    expect(shell("ROWGATE_HOME=copy rowgate runs").stdout).toContain("a.csv");
  });

  it("fails where there is no history, rather than save an empty one", () => {
    const { rowgate, path } = scratch();
    expect(rowgate("backup", "copy")).toMatchObject({ status: 2, stderr: expect.stringContaining("no history") });
    expect(existsSync(path("copy"))).toBe(false);
  });

  it("replaces nothing", () => {
    const { shell, contents } = scratch({ ...FILES, "copy/notes.txt": "mine" });
    const run = shell(`${CHECK}; rowgate backup copy`);
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("exists already") });
    expect(contents("copy")).toEqual({ "notes.txt": "mine" });
  });

  it("leaves nothing behind when it cannot write all of the copy", () => {
    const { shell, path } = scratch(FILES);
    const run = shell(`${CHECK}; trap '' XFSZ; ulimit -f 64; rowgate backup backups/copy`);
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot back up to backups/copy") });
    expect(readdirSync(path("backups"))).toEqual([]);
  });
});
