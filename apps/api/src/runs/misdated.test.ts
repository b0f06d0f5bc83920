import { expect, it } from "vitest";
import { daysAgo, orders, scratchHistory } from "../../test/history.ts";

const MISTYPED = daysAgo(-3650);

it("gives way to the next real batch, in health, charts and incidents", async () => {
  const { check, steady, get } = scratchHistory();
  await steady(14, 1);
  const misdated = await check("other\n1\n", { at: MISTYPED });
  expect(await get("/api/datasets/orders")).toMatchObject({ health: "failing", last_run: { id: misdated.id } });
  const { id } = await check(orders(201));
  expect(await get("/api/datasets/orders")).toMatchObject({ health: "healthy", last_run: { id } });
  expect((await get("/api/datasets/orders/metrics")).items[0].run).toBe(id);
  expect(await get(`/api/runs/${misdated.id}`)).toMatchObject({ superseded_by: id });
});

it("does not keep open an incident that it came during", async () => {
  const { check, steady, get } = scratchHistory();
  await steady(14, 2);
  await check("id,a\n1,1\n", { at: daysAgo(1) });
  await check("id,b\n1,1\n", { at: MISTYPED });
  expect((await get("/api/datasets/orders")).open_incidents).toContain("schema");
  await check("id,a\n1,2\n");
  expect((await get("/api/datasets/orders")).open_incidents).not.toContain("schema");
});

it("leaves a batch for tomorrow as the latest", async () => {
  const { check, get } = scratchHistory();
  const { id } = await check(orders(1), { at: daysAgo(-1) });
  await check(orders(2));
  expect((await get("/api/datasets/orders")).last_run.id).toBe(id);
});
