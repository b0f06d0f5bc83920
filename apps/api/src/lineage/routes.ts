import { createRoute, z } from "@hono/zod-openapi";
import { limitedJson, MIB } from "../http/body.ts";
import { json, jsonBody, needs, PROBLEMS, router } from "../http/route.ts";
import { importManifest, manifestSchema } from "./dbt.ts";
import { eventSchema, receiveEvent } from "./openlineage.ts";
import { readLineage } from "./queries.ts";
import { importedSchema, lineageSchema } from "./schema.ts";

const tags = ["Lineage"];

const show = createRoute({
  method: "get",
  path: "/api/lineage",
  tags,
  summary: "Read the graph, or what feeds a dataset and what it feeds",
  ...needs("viewer"),
  request: { query: z.object({ dataset: z.string().optional() }) },
  responses: { 200: json(lineageSchema, "The graph."), ...PROBLEMS },
});

const receive = createRoute({
  method: "post",
  path: "/api/v1/lineage",
  tags,
  summary: "Take an OpenLineage event",
  description: "A run, job or dataset event. This is the path that OpenLineage's clients use.",
  ...needs("writer", limitedJson(16 * MIB)),
  request: { body: jsonBody(eventSchema) },
  responses: { 200: json(z.object({}), "It is in the graph."), ...PROBLEMS },
});

const importDbt = createRoute({
  method: "post",
  path: "/api/lineage/dbt",
  tags,
  summary: "Import a dbt manifest",
  ...needs("writer", limitedJson(64 * MIB)),
  request: { body: jsonBody(manifestSchema) },
  responses: { 200: json(importedSchema, "What it added."), ...PROBLEMS },
});

export const lineageRoutes = router()
  .openapi(show, (c) => c.json(readLineage(c.var.workspace.db, c.req.valid("query").dataset || undefined), 200))
  .openapi(receive, (c) => {
    receiveEvent(c.var.workspace.db, c.req.valid("json"));
    return c.json({}, 200);
  })
  .openapi(importDbt, (c) => c.json(importManifest(c.var.workspace.db, c.req.valid("json"), Date.now()), 200));
