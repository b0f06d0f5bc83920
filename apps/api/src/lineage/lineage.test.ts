import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { ORDERS, receiver, scratchHistory } from "../../test/history.ts";

const table = (name, rest) => ({ namespace: "postgres://warehouse", name, ...rest });
const event = (runId, hour, rest) => ({
  eventTime: `2026-01-01T0${hour}:00:00Z`,
  run: { runId },
  job: { namespace: "etl", name: "load" },
  ...rest,
});
const edgesOf = ({ edges }) => edges.map(({ from, to }) => `${from} > ${to}`).sort();

describe("the graph", () => {
  it("comes from a contract and its run, down to columns", async () => {
    const { check, get, folder } = scratchHistory();
    const contract = `dataset: orders
upstream: [checkout]
downstream: [board]
with: { customers: ./customers.csv }
columns: { id: { type: integer, references: customers.key } }
derive: { twice: id * 2 }`;
    await check("id\n1\n", { contract, with: { customers: [{ key: 1 }] } });
    const lineage = await get("/api/lineage?dataset=orders");
    expect(edgesOf(lineage)).toEqual([
      "checkout > orders",
      "customers > orders",
      "file:orders/source/batch.csv > orders",
      "orders > board",
      `orders > file:orders/target/${folder}/out/clean.csv`,
    ]);
    expect(lineage.column_edges).toEqual([
      { from: { node: "customers", column: "key" }, to: { node: "orders", column: "id" } },
      { from: { node: "orders", column: "id" }, to: { node: "orders", column: "twice" } },
    ]);
  });

  it("drops a link that a contract no longer has, and takes a cycle", async () => {
    const { send, get } = scratchHistory();
    const put = (dataset, upstream) =>
      send("PUT", `/api/datasets/${dataset}/contract`, { dataset, upstream, columns: { id: {} } });
    await put("a", ["gone"]);
    await put("a", ["b", "a"]);
    await put("b", ["a"]);
    await put("apart", []);
    const lineage = await get("/api/lineage?dataset=a");
    expect(edgesOf(lineage)).toEqual(["a > a", "a > b", "b > a"]);
    expect(lineage.nodes).toMatchObject([{ id: "a" }, { id: "b", upstream: 1, downstream: 1 }]);
  });
});

describe("OpenLineage events", () => {
  it("add up within a run, and the latest run wins in any order", async () => {
    const { send, get } = scratchHistory();
    const events = [
      event("new", 3, { inputs: [table("raw")] }),
      event("old", 1, { inputs: [table("retired")] }),
      event("new", 4, { inputs: [table("rates")], outputs: [table("shop.orders")] }),
    ];
    for (const body of events) expect((await send("POST", "/api/v1/lineage", body)).status).toBe(200);
    expect(edgesOf(await get("/api/lineage?dataset=orders"))).toEqual([
      "job:etl/load > shop.orders",
      "rates > job:etl/load",
      "raw > job:etl/load",
    ]);
  });

  it("may be gzipped, have no offset, and bring column lineage", async () => {
    const { send, get } = scratchHistory();
    const columnLineage = { fields: { total: { inputFields: [table("raw", { field: "cents" })] } } };
    const body = event("a", 1, {
      eventTime: "2026-01-01T01:00:00.123456789",
      inputs: [table("raw")],
      outputs: [table("orders", { facets: { columnLineage } })],
    });
    await send("POST", "/api/v1/lineage", gzipSync(JSON.stringify(body)), { "content-encoding": "gzip" });
    expect((await get("/api/lineage")).column_edges).toEqual([
      { from: { node: "raw", column: "cents" }, to: { node: "orders", column: "total" } },
    ]);
  });

  it("keep apart two datasets of one name in two namespaces", async () => {
    const { send, get } = scratchHistory();
    await send(
      "POST",
      "/api/v1/lineage",
      event("a", 1, { inputs: [{ namespace: "staging", name: "t" }], outputs: [table("t")] }),
    );
    expect(edgesOf(await get("/api/lineage"))).toEqual([
      "job:etl/load > postgres://warehouse/t",
      "staging/t > job:etl/load",
    ]);
    expect((await get("/api/lineage?dataset=t")).status).toBe(400);
  });

  it("are refused with the field at fault", async () => {
    const { body } = await scratchHistory().send(
      "POST",
      "/api/v1/lineage",
      event("a", 1, { inputs: [{ namespace: "n" }] }),
    );
    expect(body).toMatchObject({ status: 400, errors: [{ field: "inputs[0].name" }] });
  });

  it("are emitted for each run, with the quality facets, and another Rowgate takes them", async () => {
    const hook = await receiver();
    const { check } = scratchHistory({ OPENLINEAGE_URL: hook.url, OPENLINEAGE_API_KEY: "key" });
    await check("id\n1\n-1\n", { contract: `${ORDERS}upstream: [checkout]\n` });
    await check("other\n1\n");
    expect(hook.requests[0]).toMatchObject({ url: "/api/v1/lineage", headers: { authorization: "Bearer key" } });
    expect(hook.received.map(({ eventType }) => eventType)).toEqual(["COMPLETE", "FAIL"]);
    const { dataQualityMetrics, dataQualityAssertions } = hook.received[0].inputs[0].inputFacets;
    expect(dataQualityMetrics).toMatchObject({ rowCount: 2, columnMetrics: { id: { min: -1, nullCount: 0 } } });
    expect(dataQualityAssertions.assertions.filter(({ success }) => !success)).toMatchObject([
      { assertion: "id.min", column: "id" },
    ]);

    const other = scratchHistory();
    await other.send("POST", "/api/v1/lineage", hook.received[0]);
    expect(edgesOf(await other.get("/api/lineage?dataset=orders"))).toContain("checkout > job:default/check.orders");
  });
});

describe("a dbt manifest", () => {
  const node = (resource_type, name, ...nodes) => ({ resource_type, name, depends_on: { nodes } });
  const manifest = (nodes) => ({
    metadata: { dbt_schema_version: "https://schemas.getdbt.com/dbt/manifest/v12.json", project_name: "shop" },
    sources: { "source.shop.app.raw": { resource_type: "source", source_name: "app", name: "raw" } },
    exposures: { "exposure.shop.board": node("exposure", "board", "model.shop.orders") },
    nodes,
  });

  it("gives sources, models and exposures, without tests, in place of its earlier import", async () => {
    const { send, get } = scratchHistory();
    await send("POST", "/api/lineage/dbt", manifest({ "model.shop.old": node("model", "old", "source.shop.app.raw") }));
    const { body } = await send(
      "POST",
      "/api/lineage/dbt",
      manifest({
        "model.shop.orders": node("model", "orders", "source.shop.app.raw"),
        "test.shop.unique": node("test", "unique", "model.shop.orders"),
      }),
    );
    expect(body).toEqual({ project: "shop", nodes: 3, edges: 2 });
    expect(edgesOf(await get("/api/lineage"))).toEqual(["app.raw > orders", "orders > board"]);
  });
});
