// The OpenAPI document, and a page that shows it without loading anything from another host.

import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import type { OpenAPIHono } from "@hono/zod-openapi";
import { Hono } from "hono";
import manifest from "../../../../package.json" with { type: "json" };
import type { Env } from "../http/route.ts";

/** The bundle has Swagger UI's files beside its chunks. */
const ASSETS = fileURLToPath(new URL("./reference/", import.meta.url));

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Rowgate API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/api/docs/swagger-ui.css">
<main></main>
<script src="/api/docs/swagger-ui-bundle.js"></script>
<script>SwaggerUIBundle({ url: "/api/openapi.json", dom_id: "main", deepLinking: true, validatorUrl: null })</script>
</html>`;

const INFO = {
  title: "Rowgate",
  version: manifest.version,
  description:
    "Runs, incidents and lineage. A list is `{ items, next }`, where `next` is the `cursor` of the page after it. " +
    "An error is an RFC 9457 problem. Each operation's `x-role` is the least role that may call it.",
};

export function referenceRoutes(api: Pick<OpenAPIHono<Env>, "getOpenAPI31Document">) {
  const describe = () => {
    const document = api.getOpenAPI31Document({ openapi: "3.1.0", info: INFO });
    const securitySchemes = { token: { type: "http", scheme: "bearer" } };
    return JSON.stringify({ ...document, components: { ...document.components, securitySchemes } });
  };
  let document: string | undefined;
  return new Hono()
    .get("/api/openapi.json", (c) => {
      document ??= describe();
      return c.body(document, 200, { "content-type": "application/json" });
    })
    .get("/api/docs", (c) => c.html(PAGE))
    .get("/api/docs/:file{swagger-ui[a-z-]*\\.(?:js|css)}", (c, next) =>
      serveStatic({ root: ASSETS, path: c.req.param("file") })(c, next),
    );
}
