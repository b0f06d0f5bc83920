import { createRoute, z } from "@hono/zod-openapi";
import { code } from "@rowgate/core";
import { download } from "../http/download.ts";
import { runParams } from "../http/fields.ts";
import { BYTES, isTrusted, json, needs, PROBLEMS, pagingQuery, router } from "../http/route.ts";
import { Rejection } from "../rejection.ts";
import { keepQuarantine } from "./keep.ts";
import { listQuarantine, openQuarantine } from "./queries.ts";
import { quarantineSchema } from "./schema.ts";

const tags = ["Runs"];
const rule = z.string().optional().describe("Only the rows that this rule set aside.");

const list = createRoute({
  method: "get",
  path: "/api/runs/{id}/quarantine",
  tags,
  summary: "List a run's quarantined rows, in the source's order",
  ...needs("viewer"),
  request: { params: runParams, query: z.object({ rule, ...pagingQuery(/^\d{1,15}_\d{1,15}$/) }) },
  responses: { 200: json(quarantineSchema, "A page of rows."), ...PROBLEMS },
});

const save = createRoute({
  method: "get",
  path: "/api/runs/{id}/quarantine.csv",
  tags,
  summary: "Download a run's quarantine",
  ...needs("viewer"),
  request: { params: runParams, query: z.object({ rule }) },
  responses: { 200: { description: "The file.", content: { "text/csv": BYTES } }, ...PROBLEMS },
});

const keep = createRoute({
  method: "put",
  path: "/api/runs/{id}/quarantine.csv",
  tags,
  summary: "Add the quarantine of a run that was made elsewhere",
  description: "One that is kept already is never replaced.",
  ...needs("writer"),
  request: { params: runParams, body: { required: true, content: { "text/csv": BYTES } } },
  responses: { 204: { description: "It is kept." }, ...PROBLEMS },
});

export const quarantineRoutes = router()
  .openapi(list, async (c) => {
    const query = { ...c.req.valid("query"), trusted: isTrusted(c) };
    return c.json(await listQuarantine(c.var.workspace, c.req.valid("param").id, query), 200);
  })
  .openapi(save, async (c) => {
    const reading = { ...c.req.valid("query"), trusted: isTrusted(c) };
    const { report, file } = await openQuarantine(c.var.workspace, c.req.valid("param").id, reading);
    if (!file) throw new Rejection(404, { message: `run ${code(report.id)} quarantined nothing` });
    return download(`${report.dataset}-quarantine.csv`, file.content(reading.rule));
  })
  .openapi(keep, async (c) => {
    await keepQuarantine(c.var.workspace, c.req.valid("param").id, c.req.raw, c.var.uploads.limits.bytes);
    return c.body(null, 204);
  });
