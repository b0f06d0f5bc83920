import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { scratchHistory } from "../../test/history.ts";

const MIB = 2 ** 20;

it.each([
  ["PUT", "/api/datasets/d/contract", "524,288 bytes"],
  ["POST", "/api/runs", "16 MiB"],
  ["POST", "/api/v1/lineage", "16 MiB"],
  ["POST", "/api/lineage/dbt", "64 MiB"],
  ["POST", "/api/exercises/tickets/submissions", "1 MiB"],
])("refuses a gzip bomb at %s %s, past %s", async (method, path, limit) => {
  const bomb = Buffer.concat(Array(10_000).fill(gzipSync(" ".repeat(MIB))));
  const { status, body } = await scratchHistory().send(method, path, bomb, { "content-encoding": "gzip" });
  expect([status, body.detail]).toEqual([413, `the body is larger than ${limit}`]);
});

it.each([
  ["endless nesting", "[".repeat(MIB), 413],
  ["millions of empty objects", `[${"{},".repeat(4 * MIB)}{}]`, 413],
  ["brackets that are only text", JSON.stringify({ note: `"${"[".repeat(MIB)}` }), 400],
])("judges JSON with %s before it is parsed", async (_, json, status) => {
  expect((await scratchHistory().send("POST", "/api/runs", json)).status).toBe(status);
});
