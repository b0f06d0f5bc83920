import { describe, expect, it, vi } from "vitest";
import { daysAgo, ORDERS, orders, receiver, scratchHistory } from "../../test/history.ts";
import { makeRound } from "../round.ts";
import { HOUR } from "../time.ts";
import { countWaiting, sendOutbox } from "./outbox.ts";
import { addReceiver, listReceivers } from "./receivers.ts";

const STRICT = `dataset: orders
owner: Ops@example.com
columns:
  id: { type: integer, on_fail: block }
  email: { format: email, pii: true }
`;
const BAD = "id,email\n<!channel>,secret\n";

async function routed(route) {
  const [history, hook] = [scratchHistory(), await receiver()];
  addReceiver(history.db, { url: `${hook.url}/hook`, ...route });
  return { ...history, hook, block: (options) => history.check(BAD, { contract: STRICT, ...options }) };
}

describe("an alert", () => {
  it("tells of a blocked run once, with its rule, counts, examples, owner and link, and no pii", async () => {
    const { block, hook, db, workspace } = await routed();
    addReceiver(db, { url: `${hook.url}/hook`, dataset: "orders" });
    const { id } = await block();
    await makeRound(workspace);
    expect(hook.received).toMatchObject([
      {
        event: "run.blocked",
        owner: "Ops@example.com",
        run: { rows: { received: 1 } },
        link: expect.stringContaining(id),
      },
    ]);
    expect(hook.received[0].rules[0]).toMatchObject({ id: "id.type", examples: [{ line: 2 }] });
    expect(JSON.stringify(hook.received)).not.toContain("secret");
  });

  it("tells of an incident when it opens, and not while it lasts", async () => {
    const { steady, check, hook } = await routed();
    await steady(12, 2);
    for (const day of [1, 0]) await check(orders(20), { at: daysAgo(day) });
    expect(hook.received.filter(({ incident }) => incident.signal === "volume")).toHaveLength(1);
  });

  it("tells of a silent source", async () => {
    const { check, hook, workspace } = await routed();
    await check(orders(1), { contract: `${ORDERS}sla: { every: 1h }\n`, at: daysAgo(1) });
    for (const _ of [1, 2]) await makeRound(workspace);
    expect(hook.received).toMatchObject([{ event: "incident.opened", incident: { signal: "freshness" } }]);
  });

  it("holds no value of a column that the dataset marks as pii, though the run's own contract did not", async () => {
    const { send, hook, workspace } = await routed();
    const report = await scratchHistory().check(BAD, { contract: STRICT.replace("pii: true", "pii: false") });
    await send("PUT", "/api/datasets/orders/contract", STRICT);
    await send("POST", "/api/runs", report);
    await vi.waitFor(() => expect(countWaiting(workspace.db)).toBe(0), 60_000);
    expect([JSON.stringify(report), JSON.stringify(hook.received)].map((text) => text.includes("secret"))).toEqual([
      true,
      false,
    ]);
    expect(hook.received).toHaveLength(1);
  });

  it("is not sent for a backfill", async () => {
    const { block, hook } = await routed();
    await block({ at: daysAgo(30) });
    expect(hook.received).toEqual([]);
  });

  it.each([
    [{ dataset: "orders" }, 1],
    [{ dataset: "other" }, 0],
    [{ owner: "ops@example.com" }, 1],
    [{ owner: "other@example.com" }, 0],
  ])("follows the route %j", async (route, count) => {
    const { block, hook } = await routed(route);
    await block();
    expect(hook.received).toHaveLength(count);
  });

  it("keeps a cell's text from calling anyone in Slack", async () => {
    const { block, hook } = await routed({ format: "slack" });
    await block();
    expect(JSON.stringify(hook.received[0].blocks)).toContain("&lt;!channel&gt;");
    expect(JSON.stringify(hook.received)).not.toContain("<!channel>");
  });
});

describe("the outbox", () => {
  it("loses nothing while a receiver is down, and then sends in order", async () => {
    const { block, hook, db, workspace } = await routed();
    hook.status = 503;
    const ids = [(await block()).id, (await block()).id];
    expect(listReceivers(db)).toMatchObject([{ waiting: 2, error: "it answered 503" }]);
    hook.status = 200;
    expect(await sendOutbox(workspace)).toEqual({ sent: 2, waiting: 0, failures: [] });
    expect(hook.received.map(({ run }) => run.id)).toEqual(ids);
  });

  it("sends each message once when several senders meet", async () => {
    const { block, hook, workspace } = await routed();
    hook.status = 503;
    for (const _ of [1, 2, 3]) await block();
    hook.status = 200;
    await Promise.all([1, 2, 3].map(() => sendOutbox(workspace)));
    expect(hook.received).toHaveLength(3);
  });

  it("lets later messages past one that is refused, and tries it again in an hour", async () => {
    const { block, hook, workspace } = await routed();
    hook.status = 400;
    const refused = await block();
    hook.status = 200;
    const later = await block();
    await sendOutbox(workspace, () => Date.now() + HOUR);
    expect(hook.received.map(({ run }) => run.id)).toEqual([later.id, refused.id]);
  });

  it("shows no receiver's secret path", () => {
    const { db } = scratchHistory();
    addReceiver(db, { url: "http://127.0.0.1:1/services/T000/B000/SECRETSECRETabcd" });
    expect(listReceivers(db)[0].url).toBe("http://127.0.0.1:1/…abcd");
  });
});
