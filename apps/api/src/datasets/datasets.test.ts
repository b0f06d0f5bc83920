import { describe, expect, it } from "vitest";
import { ORDERS, orders, scratchHistory } from "../../test/history.ts";

const named = (dataset) => ORDERS.replace("orders", dataset);

describe("contracts", () => {
  it("gets a new version for each change, in YAML or JSON", async () => {
    const { send, get } = scratchHistory();
    const put = async (text) => {
      const { status, body } = await send("PUT", "/api/datasets/orders/contract", text);
      return [status, body.version];
    };
    expect(await put(ORDERS)).toEqual([201, 1]);
    expect(await put(ORDERS)).toEqual([200, 1]);
    expect(await put({ dataset: "orders", owner: "ops", columns: { id: {} } })).toEqual([201, 2]);
    expect(await get("/api/datasets/orders")).toMatchObject({ owner: "ops", contract_version: 2 });
    expect((await get("/api/datasets/orders/contract?version=1")).text).toBe(ORDERS);
    expect((await get("/api/datasets/orders/contract/versions")).items.map(({ version }) => version)).toEqual([2, 1]);
  });

  it("is refused with each problem's line and suggestion", async () => {
    const { status, body } = await scratchHistory().send(
      "PUT",
      "/api/datasets/orders/contract",
      ORDERS.replace("min", "minn"),
    );
    expect([status, body.errors]).toMatchObject([422, [{ line: 4, hint: expect.stringContaining("`min`") }]]);
  });

  it("is refused in another encoding than UTF-8, which would garble its values", async () => {
    const contract = Buffer.from(`${ORDERS}  drink: { values: [café] }\n`, "latin1");
    const { body } = await scratchHistory().send("PUT", "/api/datasets/orders/contract", contract);
    expect(body).toMatchObject({ status: 400, detail: "the body is not UTF-8 text" });
  });

  it("is refused under another dataset's name", async () => {
    const { status, body } = await scratchHistory().send("PUT", "/api/datasets/other/contract", ORDERS);
    expect([status, body.errors[0].field]).toEqual([422, "dataset"]);
  });

  it.each(["./customers.csv", "customers.csv", "/data/customers", "postgres://127.0.0.1/shop", "$CUSTOMERS"])(
    "cannot name %s over HTTP",
    async (source) => {
      const contract = `${ORDERS}with: { customers: "${source}" }\n`;
      const { status, body } = await scratchHistory().send("PUT", "/api/datasets/orders/contract", contract);
      expect([status, body.errors[0].field]).toEqual([422, "with.customers"]);
    },
  );

  it("is stored without the passwords of its URLs", async () => {
    const { check, get } = scratchHistory();
    await check(orders(1), { contract: `${ORDERS}description: From postgres://etl:hunter2@127.0.0.1/shop\n` });
    const stored = [await get("/api/datasets/orders/contract"), await get("/api/datasets/orders")];
    expect(JSON.stringify(stored)).not.toContain("hunter2");
  });

  it("stays the current one when an older one checks a backfill", async () => {
    const { check, get } = scratchHistory();
    await check(orders(1), { contract: `${ORDERS}owner: new\n` });
    await check(orders(1), { contract: `${ORDERS}owner: old\n`, at: "2020-01-01" });
    expect(await get("/api/datasets/orders")).toMatchObject({ owner: "new", contract_version: 1 });
  });
});

describe("datasets", () => {
  it("are listed worst first", async () => {
    const { check, get } = scratchHistory();
    await check(orders(1), { contract: named("a") });
    await check("id\n1\n-1\n", { contract: named("b") });
    await check("other\n1\n", { contract: named("c") });
    const first = await get("/api/datasets?limit=2");
    const second = await get(`/api/datasets?limit=2&cursor=${first.next}`);
    const standings = [...first.items, ...second.items].map(({ name, health }) => `${name} ${health}`);
    expect([standings, second.next]).toEqual([["c failing", "b degraded", "a healthy"], null]);
  });

  it("have the figures that charts draw", async () => {
    const { check, steady, get } = scratchHistory();
    await steady(10, 1);
    await check("id,note\n1,\n-1,a\n2,b\n3,c\n");
    const [latest] = (await get("/api/datasets/orders/metrics")).items;
    expect(latest).toMatchObject({ failed_rows: { "id.min": 1 }, null_rates: { id: 0, note: 0.25 } });
    expect(latest.expected_rows.low < 200 && latest.expected_rows.high > 200).toBe(true);
    expect(latest.dimensions.validity).toBeLessThan(1);
  });

  it("lose no validity when too many rows are set aside for another reason", async () => {
    const { check, get } = scratchHistory();
    await check("id\n1\n1\n2\n3\n", { contract: "dataset: orders\ncolumns: { id: { unique: true } }" });
    const [{ status, dimensions }] = (await get("/api/datasets/orders/metrics")).items;
    expect([status, dimensions.validity, dimensions.uniqueness]).toEqual(["blocked", 1, 0.5]);
  });

  it.each([[[0, 1, 2]], [[2, 1, 0]], [[0, 2, 1]]])(
    "have the same schema timeline when batches arrive in the order %j",
    async (order) => {
      const { check, get } = scratchHistory();
      const batches = ["id,Last Update\n1,a\n", "id,Last_Update\n1,a\n", "id,Last_Update,zone\n1,a,b\n"];
      for (const i of order) await check(batches[i], { at: `2026-01-0${i + 1}` });
      expect((await get("/api/datasets/orders/schema-changes")).items).toMatchObject([
        { at: "2026-01-03T00:00:00Z", changes: [{ kind: "added", column: "zone" }] },
        { at: "2026-01-02T00:00:00Z", changes: [{ kind: "renamed", column: "Last_Update", from: "Last Update" }] },
      ]);
    },
  );

  it("are in Prometheus's metrics", async () => {
    const { check, get } = scratchHistory();
    await check("id\n1\n-1\n");
    const lines = (await get("/metrics")).split("\n");
    expect(lines).toContain('rowgate_last_run_quarantined_rows{dataset="orders"} 1');
    expect(lines).toContain('rowgate_dataset_health{dataset="orders",health="degraded"} 1');
  });
});
