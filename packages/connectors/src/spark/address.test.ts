import { resolve } from "node:path";
import { defineContract } from "@rowgate/core";
import { describe, expect, it } from "vitest";
import { gateFile } from "../gate-file.ts";
import { locationOf, parseEndpoint } from "./address.ts";

describe("a connection string", () => {
  it("has Spark's usual port, and no TLS", () => {
    expect(parseEndpoint("sc://spark", {})).toMatchObject({
      authority: "spark:15002",
      isEncrypted: false,
      headers: [],
    });
  });

  it("sends its token and its other parameters as headers", () => {
    expect(parseEndpoint("sc://[::1]:443/;use_ssl=true;token=a+b%3D;user_id=etl;X-Cluster=7", {})).toMatchObject({
      authority: "[::1]:443",
      isEncrypted: true,
      user: "etl",
      headers: [
        ["x-cluster", "7"],
        ["authorization", "Bearer a+b="],
      ],
    });
  });

  it.each([
    ["sc://spark/;token=t;use_ssl=false", {}, true],
    ["sc://127.0.0.1.example.com", { SPARK_CONNECT_AUTHENTICATE_TOKEN: "t" }, true],
    ["sc://localhost/;token=t", {}, false],
  ])("lets no token leave the machine in the clear: %s", (text, environment, isEncrypted) => {
    expect(parseEndpoint(text, environment).isEncrypted).toBe(isEncrypted);
  });

  it.each([
    "spark://h/;token=s3cret",
    "sc://h;token=s3cret",
    "sc://u:s3cret@h",
    "sc://h/;s3cret",
    "sc://h/;token=s3cret%0a",
  ])("is refused without being repeated: %s", (text) =>
    expect(() => parseEndpoint(text, {})).toThrow(/^`--engine` (?!.*s3cret)/s),
  );
});

it("tells a table from a path", () => {
  expect(["sales.`big ``one`", "orders.parquet", "s3a://lake/orders/"].map(locationOf)).toEqual([
    { table: ["sales", "big `one"] },
    { path: resolve("orders.parquet") },
    { path: "s3a://lake/orders" },
  ]);
});

it.each([
  ["raw", { dryRun: false }, {}, "needs a place on the cluster"],
  ["orders.csv", {}, {}, "Spark cannot read orders.csv"],
  ["/lake/raw/day", { publish: "file:///lake/raw" }, {}, "which it reads"],
  ["raw", { publish: "clean", mode: "upsert" }, {}, "`upsert` is not among"],
  ["raw", { delimiter: ";" }, {}, "`--delimiter` has no use"],
  ["raw", {}, { columns: { id: { unique: "keep_first" } } }, "`id.unique` keeps the first copy"],
  ["raw", {}, { checks: [{ name: "odd", sql: "select _row from orders" }] }, "`odd` names rows by `_row`"],
  ["raw", { engine: undefined, orderBy: "id" }, {}, "`--order-by` is only for `--engine`"],
])("refuses %s with %j and %j before it connects", async (source, options, keys, message) => {
  const contract = defineContract({ dataset: "orders", columns: { id: { unique: true } }, ...keys });
  await expect(gateFile(source, { contract, engine: "sc://127.0.0.1", dryRun: true, ...options })).rejects.toThrow(
    message,
  );
});
