import { existsSync, utimesSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { daysAgo, ORDERS, scratchHistory } from "../../test/history.ts";
import { makeFolder } from "../workspace/folder.ts";
import { prune } from "./prune.ts";

const before = Date.parse(daysAgo(30));

async function filled() {
  const history = scratchHistory();
  const ids = [];
  for (const day of [50, 40, 1]) ids.push((await history.check("id\n1\n-1\n", { at: daysAgo(day) })).id);
  const listed = async () => (await history.get("/api/runs?dataset=orders")).items.map(({ id }) => id).reverse();
  return { ...history, ids, listed };
}

describe("prune", () => {
  it("counts in a dry run what it then deletes", async () => {
    const { workspace, ids, listed, get } = await filled();
    const counted = prune(workspace, { before, dryRun: true }, Date.now());
    expect([counted.runs, counted.files, await listed()]).toEqual([2, 2, ids]);
    expect(prune(workspace, { before }, Date.now())).toEqual(counted);
    expect(await listed()).toEqual([ids[2]]);
    expect((await get(`/api/runs/${ids[2]}/quarantine`)).items).toHaveLength(1);
    expect(workspace.db.all("select run from run_details")).toHaveLength(1);
  });

  it("can take the files and leave the runs", async () => {
    const { workspace, ids, listed, get } = await filled();
    expect(prune(workspace, { before, filesOnly: true }, Date.now())).toMatchObject({ runs: 0, files: 2 });
    expect(await listed()).toEqual(ids);
    expect((await get(`/api/runs/${ids[0]}`)).files.quarantine).toBe(false);
  });

  it("spares a dataset's last batch, and the runs of an unresolved incident", async () => {
    const { workspace, steady, check, get } = scratchHistory();
    await steady(50, 41);
    for (const day of [40, 39]) await check("id\n1\n", { at: daysAgo(day) });
    await check("id\n1\n", { at: daysAgo(60), contract: ORDERS.replace("orders", "quiet") });
    prune(workspace, { before }, Date.now());
    expect((await get("/api/runs")).items.map(({ at }) => at)).toEqual([39, 40, 60].map(daysAgo));
  });

  it("forgets one dataset wholly, and no other", async () => {
    const { workspace, check, get, listed } = await filled();
    await check("id\n1\n", { contract: ORDERS.replace("orders", "other") });
    expect(prune(workspace, { forget: "orders" }, Date.now())).toMatchObject({ runs: 3, files: 3 });
    expect(await listed()).toEqual([]);
    expect((await get("/api/datasets")).items.map(({ name }) => name)).toEqual(["other"]);
    expect(JSON.stringify(await get("/api/lineage"))).not.toContain("orders");
  });

  it("clears what a killed process left, but not what a living one is writing", () => {
    const { workspace } = scratchHistory();
    const [stale, fresh] = ["stale", "fresh"].map((name) => makeFolder(workspace.home, "incoming", name));
    utimesSync(stale, new Date(daysAgo(2)), new Date(daysAgo(2)));
    prune(workspace, { before }, Date.now());
    expect([stale, fresh].map(existsSync)).toEqual([false, true]);
  });
});
