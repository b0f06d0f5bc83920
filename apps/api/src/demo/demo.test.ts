import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ORDERS, orders, receiver, scratchHistory } from "../../test/history.ts";
import { addReceiver } from "../alerts/receivers.ts";
import { makeRound } from "../round.ts";
import { DAY } from "../time.ts";
import { makeDemo } from "./make.ts";

/** The hardest moment for a history to end today. */
const NOW = Date.parse("2026-03-01T00:00:30Z");

/** A demo that was stopped after its third day. */
async function interrupted(workspace, now) {
  const stop = new AbortController();
  const making = makeDemo(workspace, { now, signal: stop.signal, onDay: (day) => day === 3 && stop.abort() });
  await expect(making).rejects.toThrow(/abort/);
}

describe("the demo", () => {
  it("replaces an earlier one with 90 days that end now, in which the monitors find each incident", async () => {
    const { workspace, db, get } = scratchHistory();
    const hook = await receiver();
    addReceiver(db, { url: hook.url });
    await interrupted(workspace, NOW - 200 * DAY);
    const demo = await makeDemo(workspace, { now: NOW });

    const runs = (await get("/api/runs?limit=1000")).items;
    const days = [...new Set(runs.map(({ at }) => at.slice(0, 10)))];
    expect([days.length, days[0], days.at(-1)]).toEqual([90, "2026-03-01", "2025-12-02"]);
    expect(Date.parse(runs[0].at)).toBeLessThanOrEqual(NOW);
    expect(runs).toHaveLength(demo.runs);
    expect(new Set(runs.map(({ status }) => status))).toEqual(
      new Set(["passed", "warned", "quarantined", "blocked", "failed"]),
    );

    const incidents = (await get("/api/incidents?limit=1000")).items;
    const told = incidents.map(({ dataset, signal, status, cause }) => [dataset, signal, status, cause?.dataset]);
    expect(told).toEqual(
      expect.arrayContaining([
        ["orders", "volume", "open", undefined],
        ["payments", "volume", "open", "orders"],
        ["inventory", "schema", "open", undefined],
        ["shipments", "freshness", "acknowledged", "inventory"],
        ["payments", "freshness", "resolved", undefined],
        ["invoices", "distribution", "resolved", "orders"],
        ["orders", "null_rate", "resolved", undefined],
        ["tickets", "volume", "expected", undefined],
      ]),
    );
    expect(incidents.length).toBeLessThan(25);

    const [blocked] = (await get("/api/runs?dataset=payments&limit=1")).items;
    expect(blocked.status).toBe("blocked");
    const quarantine = await get(`/api/runs/${blocked.id}/quarantine?limit=1000`);
    expect(quarantine.items).toHaveLength(blocked.rows.quarantined);
    expect(readdirSync(join(workspace.home, "incoming"))).toEqual([]);

    const { edges } = await get("/api/lineage");
    for (const name of demo.datasets) expect(edges.flatMap(({ from, to }) => [from, to])).toContain(name);

    // Left running, each of its datasets falls silent.
    const { late } = await makeRound(workspace, () => NOW + 3 * DAY);
    expect(late).toHaveLength(6);
    expect(hook.requests).toEqual([]);
  });

  it("refuses a workspace with a real run, even among its own, and changes nothing", async () => {
    const { workspace, check, get } = scratchHistory();
    await interrupted(workspace, NOW);
    await check(orders(3));
    const before = await get("/api/runs");
    await expect(makeDemo(workspace, { now: NOW })).rejects.toThrow("has 1 real run");
    expect(await get("/api/runs")).toEqual(before);
  });

  it("refuses to replace a real contract that has no run yet", async () => {
    const { workspace, send } = scratchHistory();
    await send("PUT", "/api/datasets/orders/contract", ORDERS);
    await expect(makeDemo(workspace, { now: NOW })).rejects.toThrow("has a real dataset `orders`");
  });

  it("does not keep a real run's alert from being sent", async () => {
    const { workspace, db, check } = scratchHistory();
    const hook = await receiver();
    addReceiver(db, { url: hook.url });
    await interrupted(workspace, NOW);
    await check(orders(0));
    expect(hook.received).not.toEqual([]);
  });
});
