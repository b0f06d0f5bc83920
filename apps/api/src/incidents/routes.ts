import { createRoute, z } from "@hono/zod-openapi";
import { TIME_CURSOR } from "../database/paging.ts";
import { limitedJson, MIB } from "../http/body.ts";
import { signalField } from "../http/fields.ts";
import { isTrusted, json, jsonBody, needs, PROBLEMS, pageSchema, pagingQuery, router } from "../http/route.ts";
import { changeIncident } from "./change.ts";
import { listIncidents, readIncident } from "./queries.ts";
import { incidentChangeSchema, incidentSchema, incidentStatusField } from "./schema.ts";

const tags = ["Incidents"];
const params = z.object({ id: z.coerce.number<string | number>().int() });

const list = createRoute({
  method: "get",
  path: "/api/incidents",
  tags,
  summary: "List incidents, newest first",
  ...needs("viewer"),
  request: {
    query: z.object({
      dataset: z.string().optional(),
      signal: signalField.optional(),
      status: z.enum([...incidentStatusField.options, "unresolved"]).optional(),
      ...pagingQuery(TIME_CURSOR),
    }),
  },
  responses: { 200: json(pageSchema(incidentSchema), "A page of incidents."), ...PROBLEMS },
});

const show = createRoute({
  method: "get",
  path: "/api/incidents/{id}",
  tags,
  summary: "Read an incident",
  ...needs("viewer"),
  request: { params },
  responses: { 200: json(incidentSchema, "The incident."), ...PROBLEMS },
});

const change = createRoute({
  method: "patch",
  path: "/api/incidents/{id}",
  tags,
  summary: "Acknowledge an incident, resolve it, or mark it as expected",
  ...needs("writer", limitedJson(MIB)),
  request: { params, body: jsonBody(incidentChangeSchema) },
  responses: { 200: json(incidentSchema, "The incident as it now is."), ...PROBLEMS },
});

export const incidentRoutes = router()
  .openapi(list, (c) => c.json(listIncidents(c.var.workspace.db, c.req.valid("query"), { trusted: isTrusted(c) }), 200))
  .openapi(show, (c) =>
    c.json(readIncident(c.var.workspace.db, c.req.valid("param").id, { trusted: isTrusted(c) }), 200),
  )
  .openapi(change, (c) => {
    const { db } = c.var.workspace;
    const { id } = c.req.valid("param");
    changeIncident(db, id, c.req.valid("json"), { name: c.var.caller.name, now: Date.now() });
    return c.json(readIncident(db, id, { trusted: isTrusted(c) }), 200);
  });
