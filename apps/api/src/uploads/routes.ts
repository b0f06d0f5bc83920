import { createRoute, z } from "@hono/zod-openapi";
import { sendSoon } from "../alerts/outbox.ts";
import { download } from "../http/download.ts";
import { datasetParams, runParams, timeQuery } from "../http/fields.ts";
import { BYTES, isTrusted, json, needs, PROBLEMS, router } from "../http/route.ts";
import { readRun } from "../runs/queries.ts";
import { runDetailSchema } from "../runs/schema.ts";
import { iso } from "../time.ts";
import { openClean } from "./clean.ts";

const tags = ["Uploads"];

export const filename = z
  .string()
  .max(255)
  .regex(/^[^/\\\p{Cc}]+$/u, "Expected a file's name, without a folder")
  .default("upload.csv")
  .describe("It names the source, and its ending gives the format.");

const upload = createRoute({
  method: "post",
  path: "/api/datasets/{name}/batches",
  tags,
  summary: "Check a batch against the dataset's contract",
  description: "The body is the file itself. A blocked batch is a 201 too: see its `status`.",
  ...needs("writer"),
  request: {
    params: datasetParams,
    query: z.object({ filename, at: timeQuery.transform(iso).optional() }),
    body: { required: true, content: { "application/octet-stream": BYTES } },
  },
  responses: { 201: json(runDetailSchema, "Its run."), ...PROBLEMS },
});

const clean = createRoute({
  method: "get",
  path: "/api/runs/{id}/clean",
  tags,
  summary: "Download an upload's clean rows",
  ...needs("viewer"),
  request: { params: runParams },
  responses: { 200: { description: "The file, in the source's format.", content: { "*/*": BYTES } }, ...PROBLEMS },
});

export const uploadRoutes = router()
  .openapi(upload, async (c) => {
    const { workspace, uploads } = c.var;
    const trusted = isTrusted(c);
    const id = await uploads.accept({
      dataset: c.req.valid("param").name,
      ...c.req.valid("query"),
      request: c.req.raw,
      trusted,
    });
    sendSoon(workspace);
    return c.json(readRun(workspace, id, { trusted }), 201, { location: `/api/runs/${id}` });
  })
  .openapi(clean, (c) => {
    const { name, content } = openClean(c.var.workspace, c.req.valid("param").id, { trusted: isTrusted(c) });
    return download(name, content);
  });
