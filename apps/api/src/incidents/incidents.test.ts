import { describe, expect, it } from "vitest";
import { daysAgo, ORDERS, orders, scratchHistory } from "../../test/history.ts";
import { makeRound } from "../round.ts";

describe("an incident", () => {
  it("gathers consecutive findings, and resolves itself on the next normal batch", async () => {
    const { steady, check, get } = scratchHistory();
    await steady(14, 4);
    await check(orders(20), { at: daysAgo(3) });
    const second = await check(orders(21), { at: daysAgo(2) });
    const volume = async () => (await get("/api/incidents?signal=volume")).items;
    expect(await volume()).toMatchObject([{ status: "open", opened_at: daysAgo(3), batches: 2, run: second.id }]);
    await steady(1, 1);
    expect(await volume()).toMatchObject([{ status: "resolved", resolved_at: daysAgo(1) }]);
    expect((await get("/api/incidents?status=unresolved")).items).toEqual([]);
  });

  it("opens for today's batch although one with a mistyped year is open", async () => {
    const { check, get } = scratchHistory();
    await check("id\n1\n", { at: daysAgo(1) });
    await check("id,a\n1,1\n", { at: daysAgo(-3650) });
    await check("id,b\n1,1\n", { at: daysAgo(0) });
    expect((await get("/api/incidents?status=open")).items).toMatchObject([
      { opened_at: daysAgo(0), message: "Column `b` is new." },
    ]);
  });

  it("is over at once when a backfill finds it in the past", async () => {
    const { steady, check, get } = scratchHistory();
    await steady(14, 4);
    await steady(2, 1);
    await check(orders(20), { at: daysAgo(3) });
    expect((await get("/api/incidents?signal=volume")).items).toMatchObject([
      { status: "resolved", resolved_at: daysAgo(2) },
    ]);
  });

  it("resolves when its batch is sent again whole", async () => {
    const { steady, check, get } = scratchHistory();
    await steady(12, 2);
    await check(orders(20), { at: daysAgo(1) });
    await steady(1, 1);
    expect((await get("/api/incidents?signal=volume")).items).toMatchObject([{ status: "resolved" }]);
  });

  it("names its owner, its likely cause and all that is downstream", async () => {
    const { steady, check, get, send } = scratchHistory();
    const contract = `${ORDERS}owner: ops\nupstream: [checkout]\ndownstream: [revenue]\n`;
    await send("PUT", "/api/datasets/revenue/contract", `${ORDERS.replace("orders", "revenue")}downstream: [board]\n`);
    await steady(10, 1, { contract });
    const upstream = await check("other\n1\n", { contract: ORDERS.replace("orders", "checkout") });
    await check(orders(20), { contract });
    expect((await get("/api/incidents?signal=volume")).items).toMatchObject([
      { owner: "ops", cause: { dataset: "checkout", run: upstream.id }, downstream: ["revenue", "board"] },
    ]);
  });

  it("can be acknowledged and then resolved, but not the other way round", async () => {
    const { check, send } = scratchHistory();
    await check("id\n1\n");
    await check("id,zone\n1,a\n");
    const mark = (status) => send("PATCH", "/api/incidents/1", { status, note: "seen" });
    expect((await mark("acknowledged")).body).toMatchObject({
      status: "acknowledged",
      resolved_at: null,
      note: "seen",
    });
    expect((await mark("resolved")).body).toMatchObject({ status: "resolved", resolved_at: expect.any(String) });
    expect((await mark("acknowledged")).status).toBe(409);
    expect((await mark("closed")).body.errors[0].field).toBe("status");
  });

  it("teaches the baseline when it is marked as expected", async () => {
    const { check, send } = scratchHistory();
    const contract = `${ORDERS}monitors: { schema: block }\n`;
    const statusOf = async (content) => (await check(content, { contract })).status;
    await statusOf("id\n1\n");
    expect([await statusOf("id,zone\n2,a\n"), await statusOf("id,zone\n3,a\n")]).toEqual(["blocked", "blocked"]);
    await send("PATCH", "/api/incidents/1", { status: "expected" });
    expect(await statusOf("id,zone\n4,a\n")).toBe("passed");
  });
});

describe("a silent source", () => {
  const contract = `${ORDERS}sla: { every: 1d }\n`;

  it("opens one incident however many rounds pass, which its next batch resolves", async () => {
    const { check, get, workspace } = scratchHistory();
    await check(orders(1), { contract, at: daysAgo(3) });
    expect((await makeRound(workspace, () => Date.parse(daysAgo(2.5)))).late).toEqual([]);
    for (const _ of [1, 2])
      expect((await makeRound(workspace)).late).toMatchObject([{ dataset: "orders", incident: 1 }]);
    expect((await get("/api/datasets/orders")).open_incidents).toEqual(["freshness"]);
    await check(orders(1), { contract });
    expect((await get("/api/incidents")).items).toMatchObject([{ signal: "freshness", status: "resolved" }]);
  });

  it("does not reopen an incident that someone closed", async () => {
    const { check, get, send, workspace } = scratchHistory();
    await check(orders(1), { contract, at: daysAgo(3) });
    await makeRound(workspace);
    await send("PATCH", "/api/incidents/1", { status: "resolved" });
    await makeRound(workspace);
    expect((await get("/api/incidents")).items).toMatchObject([{ status: "resolved" }]);
  });
});
