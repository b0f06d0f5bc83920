import { createRoute, z } from "@hono/zod-openapi";
import type { Batch } from "@rowgate/core/monitors";
import { maskHistory } from "../access/masking.ts";
import { NUMBER_CURSOR, TIME_CURSOR } from "../database/paging.ts";
import { datasetParams, timeQuery } from "../http/fields.ts";
import { isTrusted, json, needs, PROBLEMS, pageSchema, pagingQuery, router } from "../http/route.ts";
import { readHistory } from "../runs/batches.ts";
import { markedPii } from "../runs/queries.ts";
import { listDatasets, listMetrics, listSchemaChanges, readDataset } from "./queries.ts";
import { datasetSchema, metricsSchema, schemaChangesSchema } from "./schema.ts";

const tags = ["Datasets"];
const period = z.object({ from: timeQuery.optional(), to: timeQuery.optional(), ...pagingQuery(TIME_CURSOR, 100) });

const list = createRoute({
  method: "get",
  path: "/api/datasets",
  tags,
  summary: "List datasets, worst first",
  ...needs("viewer"),
  request: { query: z.object(pagingQuery(NUMBER_CURSOR)) },
  responses: { 200: json(pageSchema(datasetSchema), "A page of datasets."), ...PROBLEMS },
});

const show = createRoute({
  method: "get",
  path: "/api/datasets/{name}",
  tags,
  summary: "Read how a dataset stands",
  ...needs("viewer"),
  request: { params: datasetParams },
  responses: { 200: json(datasetSchema, "The dataset."), ...PROBLEMS },
});

const metrics = createRoute({
  method: "get",
  path: "/api/datasets/{name}/metrics",
  tags,
  summary: "List the figures of each batch, newest first",
  ...needs("viewer"),
  request: { params: datasetParams, query: period },
  responses: { 200: json(pageSchema(metricsSchema), "A page of batches."), ...PROBLEMS },
});

const schemaChanges = createRoute({
  method: "get",
  path: "/api/datasets/{name}/schema-changes",
  tags,
  summary: "List the batches whose columns differ from the one before, newest first",
  ...needs("viewer"),
  request: { params: datasetParams, query: period },
  responses: { 200: json(pageSchema(schemaChangesSchema), "A page of changes."), ...PROBLEMS },
});

const history = createRoute({
  method: "get",
  path: "/api/datasets/{name}/history",
  tags,
  summary: "Read what the monitors need to judge a batch",
  description: "This is for `rowgate check --server`, and its shape may change between versions.",
  ...needs("writer"),
  request: {
    params: datasetParams,
    query: z.object({ at: timeQuery, source: z.string().default(""), fingerprint: z.string().optional() }),
  },
  responses: {
    200: json(pageSchema(z.custom<Batch>().openapi({ type: "object" })), "Earlier batches, oldest first."),
    ...PROBLEMS,
  },
});

export const datasetRoutes = router()
  .openapi(list, (c) => c.json(listDatasets(c.var.workspace.db, c.req.valid("query")), 200))
  .openapi(show, (c) => c.json(readDataset(c.var.workspace.db, c.req.valid("param").name), 200))
  .openapi(metrics, (c) =>
    c.json(listMetrics(c.var.workspace.db, c.req.valid("param").name, c.req.valid("query")), 200),
  )
  .openapi(schemaChanges, (c) =>
    c.json(listSchemaChanges(c.var.workspace.db, c.req.valid("param").name, c.req.valid("query")), 200),
  )
  .openapi(history, (c) => {
    const { db } = c.var.workspace;
    const dataset = c.req.valid("param").name;
    const batches = readHistory(db, { dataset, ...c.req.valid("query") });
    return c.json({ items: isTrusted(c) ? batches : maskHistory(batches, markedPii(db, dataset)), next: null }, 200);
  });
