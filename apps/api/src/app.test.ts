import { gzipSync } from "node:zlib";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, it } from "vitest";
import { ORDERS, scratchHistory } from "../test/history.ts";

describe("the OpenAPI document", () => {
  it("describes what each read route answers", async () => {
    const { steady, check, get } = scratchHistory();
    await steady(9, 1);
    const { id } = await check("id,zone\n-1,a\n", { contract: `${ORDERS}upstream: [checkout]\n` });
    const document = await get("/api/openapi.json");
    const ajv = new Ajv2020({ strict: false, validateFormats: false });

    const reads = Object.entries(document.paths).filter(([path]) =>
      /^\/api\/(datasets|runs|incidents|lineage)/.test(path),
    );
    const described = reads.flatMap(([path, methods]) => {
      const schema = methods.get?.responses[200].content["application/json"]?.schema;
      return schema && !path.endsWith("/history") ? [[path, schema]] : [];
    });
    expect(described.length).toBeGreaterThan(10);
    for (const [path, schema] of described) {
      const body = await get(path.replace("{name}", "orders").replace("{id}", path.includes("incidents") ? 1 : id));
      ajv.validate({ ...schema, components: document.components }, body);
      expect(ajv.errors, path).toBeNull();
    }
  });
});

describe("a time in a query", () => {
  it.each(["2026-08-05T02:00:00", "2026-08-05%2002:00:00", "2026-08-05T07:30:00+05:30", "2026-08-05T07:30:00%2B05:30"])(
    "may be typed as %s",
    async (time) => {
      const { check, get } = scratchHistory();
      for (const at of ["2026-08-05T01:59:59Z", "2026-08-05T02:00:00Z"]) await check("id\n1\n", { at });
      expect((await get(`/api/runs?from=${time}`)).items).toMatchObject([{ at: "2026-08-05T02:00:00Z" }]);
    },
  );
});

describe("a bad request", () => {
  it.each([
    ["/api/runs?limit=0", "limit"],
    ["/api/runs?limit=many", "limit"],
    ["/api/runs?status=fine", "status"],
    ["/api/runs?cursor=x", "cursor"],
    ["/api/runs?from=2026-02-30", "from"],
    ["/api/incidents/first", "id"],
  ])("to %s names %s", async (path, field) => {
    expect(await scratchHistory().get(path)).toMatchObject({ status: 400, errors: [{ field }] });
  });

  it.each([
    "/api/nothing",
    "/api/runs/none",
    "/api/datasets/none/metrics",
    "/api/incidents/1",
    "/api/lineage?dataset=none",
  ])("to %s is a 404 problem", async (path) => {
    expect(await scratchHistory().get(path)).toMatchObject({ status: 404, title: "Not Found" });
  });

  it.each(
    [
      ["broken JSON", "{", {}, 400],
      ["no body", undefined, {}, 400],
      ["a list", [], {}, 400],
      ["deep nesting", `{"job":${"[".repeat(100_000)}${"]".repeat(100_000)}}`, {}, 413],
      ["broken gzip", "plain", { "content-encoding": "gzip" }, 400],
      ["another encoding", "{}", { "content-encoding": "br" }, 415],
      ["too much", " ".repeat(17 * 2 ** 20), {}, 413],
      ["too much once unpacked", gzipSync(" ".repeat(17 * 2 ** 20)), { "content-encoding": "gzip" }, 413],
    ].map(([what, body, headers, status]) => ({ what, body, headers, status })),
  )("with $what gets $status", async ({ body, headers, status }) => {
    const { send } = scratchHistory();
    for (const path of ["/api/runs", "/api/v1/lineage"])
      expect((await send("POST", path, body, headers)).body.status).toBe(status);
  });
});
