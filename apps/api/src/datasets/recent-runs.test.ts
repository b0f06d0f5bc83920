import { expect, it } from "vitest";
import { daysAgo, orders, scratchHistory } from "../../test/history.ts";
import { prune } from "../runs/prune.ts";

it("keeps a dataset's recent runs current through a backfill, a second run of a batch and a prune", async () => {
  const { check, get, workspace } = scratchHistory();
  const rows = async () => (await get("/api/datasets")).items[0].recent_runs.map(({ rows }) => rows);
  await check(orders(1), { at: daysAgo(1) });
  expect(await rows()).toEqual([1]);
  await check(orders(2), { at: daysAgo(5) });
  expect(await rows()).toEqual([1, 2]);
  await check(orders(3), { at: daysAgo(5) });
  expect(await rows()).toEqual([1, 3]);
  prune(workspace, { before: Date.parse(daysAgo(2)) }, Date.now());
  expect(await rows()).toEqual([1]);
});
