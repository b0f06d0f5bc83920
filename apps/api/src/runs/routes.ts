import { createRoute, z } from "@hono/zod-openapi";
import { reportSchema } from "@rowgate/core/report";
import { sendSoon } from "../alerts/outbox.ts";
import { TIME_CURSOR } from "../database/paging.ts";
import { contractFor } from "../datasets/sent-contract.ts";
import { limitedJson, MIB } from "../http/body.ts";
import { runParams, timeQuery } from "../http/fields.ts";
import { parsed } from "../http/problem.ts";
import { isTrusted, json, jsonBody, needs, PROBLEMS, pageSchema, pagingQuery, router } from "../http/route.ts";
import { listRuns, readRun } from "./queries.ts";
import { recordRun } from "./record.ts";
import { envelopeSchema, failureSchema, runDetailSchema, runSchema, runStatusField } from "./schema.ts";

const tags = ["Runs"];

const list = createRoute({
  method: "get",
  path: "/api/runs",
  tags,
  summary: "List runs, newest first",
  ...needs("viewer"),
  request: {
    query: z.object({
      dataset: z.string().optional(),
      status: runStatusField.optional(),
      from: timeQuery.optional(),
      to: timeQuery.optional(),
      ...pagingQuery(TIME_CURSOR),
    }),
  },
  responses: { 200: json(pageSchema(runSchema), "A page of runs."), ...PROBLEMS },
});

const show = createRoute({
  method: "get",
  path: "/api/runs/{id}",
  tags,
  summary: "Read a run and its report",
  ...needs("viewer"),
  request: { params: runParams },
  responses: { 200: json(runDetailSchema, "The run."), ...PROBLEMS },
});

const record = createRoute({
  method: "post",
  path: "/api/runs",
  tags,
  summary: "Record a run that was made elsewhere",
  description: "The body is a `report.json`, to which the keys below may be added. Sending it again changes nothing.",
  ...needs("writer", limitedJson(16 * MIB)),
  request: { body: jsonBody(envelopeSchema) },
  responses: {
    200: json(runDetailSchema, "It was recorded before."),
    201: json(runDetailSchema, "It is recorded."),
    ...PROBLEMS,
  },
});

export const runRoutes = router()
  .openapi(list, (c) => c.json(listRuns(c.var.workspace.db, c.req.valid("query")), 200))
  .openapi(show, (c) => c.json(readRun(c.var.workspace, c.req.valid("param").id, { trusted: isTrusted(c) }), 200))
  .openapi(record, (c) => {
    const { workspace } = c.var;
    const { contract: text, fingerprint, target, ...body } = c.req.valid("json");
    const outcome = body.status === "failed" ? parsed(failureSchema, body) : parsed(reportSchema, body);
    const contract = text === undefined ? undefined : contractFor(outcome.dataset, text);
    const recording = { now: Date.now(), trusted: isTrusted(c) };
    const created = recordRun(workspace, { outcome, contract, fingerprint, target }, recording);
    sendSoon(workspace);
    const run = readRun(workspace, outcome.id, recording);
    return created ? c.json(run, 201) : c.json(run, 200);
  });
