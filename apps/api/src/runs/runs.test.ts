import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { daysAgo, ORDERS, orders, scratchHistory } from "../../test/history.ts";

describe("recording", () => {
  it("keeps a run's report and its contract's version", async () => {
    const { check, get } = scratchHistory();
    const report = await check("id\n1\n-1\n");
    expect(await get(`/api/runs/${report.id}`)).toMatchObject({
      status: "quarantined",
      rows: { received: 2, clean: 1, quarantined: 1 },
      contract_version: 1,
      files: { quarantine: true, clean: false },
      report: JSON.parse(JSON.stringify(report)),
    });
  });

  it("keeps blocked runs and those that could not happen, and no dry run", async () => {
    const { check, get } = scratchHistory();
    await check("other\n1\n");
    await expect(check(orders(1), { encoding: "no-such" })).rejects.toThrow("no-such");
    await check(orders(1), { dryRun: true });
    expect((await get("/api/runs")).items).toMatchObject([
      { status: "failed", error: expect.stringContaining("no-such") },
      { status: "blocked", error: null },
    ]);
  });

  it("makes a workspace that its owner alone can read, and that git ignores", () => {
    const { home } = scratchHistory().workspace;
    expect(statSync(home).mode & 0o077).toBe(0);
    expect(statSync(join(home, "rowgate.db")).mode & 0o077).toBe(0);
    expect(readFileSync(join(home, ".gitignore"), "utf8")).toBe("*\n");
  });

  it.each([
    ["the same time", { at: "2026-01-01" }, orders(3), { at: "2026-01-01" }, true],
    ["the same bytes", {}, orders(2), {}, true],
    ["the same bytes and another contract", {}, orders(2), { contract: `${ORDERS}owner: a\n` }, true],
    ["other bytes", {}, "id\n0\n2\n", {}, false],
    ["the same bytes at another time", { at: "2026-01-01" }, orders(2), { at: "2026-01-02" }, false],
    ["another source's name", { at: "2026-01-01" }, orders(2), { at: "2026-01-01", name: "other.csv" }, false],
  ])("decides whether a run with %s supersedes", async (_, earlier, content, later, supersedes) => {
    const { check, get } = scratchHistory();
    const first = await check(orders(2), earlier);
    const second = await check(content, later);
    expect((await get("/api/runs")).items.map((run) => [run.id, run.superseded_by])).toEqual([
      [second.id, null],
      [first.id, supersedes ? second.id : null],
    ]);
    expect((await get("/api/datasets/orders/metrics")).items).toHaveLength(supersedes ? 1 : 2);
  });

  it("does not judge a run against the one that it supersedes", async () => {
    const { check } = scratchHistory();
    await check("id\n1\n", { at: "2026-01-01" });
    await check("id,stray\n1,a\n", { at: "2026-01-02" });
    expect((await check("id\n1\n", { at: "2026-01-02" })).monitors).toEqual([]);
  });

  it("lists a repair, and counts it as no batch", async () => {
    const { check, get, folder } = scratchHistory();
    await check("id\n1\n-1\n");
    const mended = readFileSync(join(folder, "out/quarantine.csv"), "utf8").replace(/,-1,\n/, ",2,\n");
    await check(mended, { name: "quarantine.csv", out: join(folder, "repair") });
    expect((await get("/api/runs")).items.map(({ repair }) => repair)).toEqual([true, false]);
    expect((await get("/api/datasets/orders/metrics")).items).toHaveLength(1);
  });

  it("gives `vs_average` the batches before", async () => {
    const { check, steady } = scratchHistory();
    const contract = `${ORDERS}checks: [{ name: usual, metric: row_count, vs_average: 3, min: 50% }]\n`;
    await steady(3, 1, { contract });
    expect((await check(orders(20), { contract })).status).toBe("blocked");
    expect((await check(orders(20), { contract, at: daysAgo(9) })).status).toBe("passed");
  });
});

describe("the list of runs", () => {
  it("pages through every run once, by time and whatever the order of arrival", async () => {
    const { check, get } = scratchHistory();
    for (const [i, day] of [3, 1, 2, 2, 5].entries())
      await check(orders(1), { at: `2026-01-0${day}`, name: `${i}.csv` });
    const sources = [];
    for (let cursor = ""; cursor !== null; ) {
      const { items, next } = await get(`/api/runs?limit=2${cursor && `&cursor=${cursor}`}`);
      sources.push(...items.map(({ source }) => source));
      cursor = next;
    }
    expect(sources).toEqual(["4.csv", "0.csv", "3.csv", "2.csv", "1.csv"]);
  });

  it("filters by dataset, status and time", async () => {
    const { check, get } = scratchHistory();
    const passed = await check(orders(1), { at: "2026-01-01" });
    const blocked = await check("other\n1\n", { at: "2026-01-02" });
    const other = await check(orders(1), { at: "2026-01-03", contract: ORDERS.replace("orders", "other") });
    const idsOf = async (query) => (await get(`/api/runs?${query}`)).items.map(({ id }) => id);
    expect(await idsOf("dataset=other")).toEqual([other.id]);
    expect(await idsOf("dataset=orders&status=passed")).toEqual([passed.id]);
    expect(await idsOf("from=2026-01-02&to=2026-01-03")).toEqual([blocked.id]);
    expect(await idsOf("dataset=&status=&limit=")).toHaveLength(3);
  });
});

describe("a report made elsewhere", () => {
  it("is recorded once, however often it is sent", async () => {
    const report = await scratchHistory().check(orders(2));
    const { send, get } = scratchHistory();
    expect((await send("POST", "/api/runs", report)).status).toBe(201);
    expect((await send("POST", "/api/runs", report)).status).toBe(200);
    expect((await send("POST", "/api/runs", { ...report, dataset: "other" })).status).toBe(409);
    expect((await get("/api/runs")).items).toMatchObject([{ id: report.id, contract_version: null }]);
  });

  it("is judged against the history that it joins", async () => {
    const report = await scratchHistory().check(orders(2));
    const { send, steady } = scratchHistory();
    await steady(10, 1);
    expect((await send("POST", "/api/runs", report)).body.signals).toEqual(["volume"]);
  });

  it.each([
    ["id", { id: "../outside" }],
    ["dataset", { dataset: "a/b" }],
    ["at", { at: "yesterday" }],
    ["rows.clean", { rows: { received: 1, clean: -1, quarantined: 0, valid_percentage: 0 } }],
    ["checks[0].id", { checks: [{}] }],
  ])("is refused for a bad %s, which the problem names", async (field, change) => {
    const { check, send } = scratchHistory();
    const { status, body, headers } = await send("POST", "/api/runs", { ...(await check(orders(1))), ...change });
    expect([status, headers.get("content-type"), body.errors[0].field]).toEqual([
      400,
      "application/problem+json",
      field,
    ]);
  });
});
