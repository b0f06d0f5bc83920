import { createRoute, z } from "@hono/zod-openapi";
import { datasetParams } from "../http/fields.ts";
import { BYTES, isTrusted, json, needs, PROBLEMS, router } from "../http/route.ts";
import { filename } from "../uploads/routes.ts";
import { coverageOfUpload, latestCoverage } from "./coverage.ts";
import { coverageSchema, inferenceSchema } from "./schema.ts";

const tags = ["Contracts"];
const body = { required: true, content: { "application/octet-stream": BYTES } };

const infer = createRoute({
  method: "post",
  path: "/api/infer",
  tags,
  summary: "Propose a contract from a batch",
  description: "The body is the file itself. Nothing is kept.",
  ...needs("writer"),
  request: {
    query: z.object({
      filename,
      dataset: datasetParams.shape.name.optional().describe("The default is made from `filename`."),
      encoding: z.string().max(40).optional(),
      ai: z.enum(["true", "false"]).optional().describe("Also tries the suggestions of the server's model."),
    }),
    body,
  },
  responses: { 200: json(inferenceSchema, "The proposal."), ...PROBLEMS },
});

const latest = createRoute({
  method: "get",
  path: "/api/datasets/{name}/coverage",
  tags,
  summary: "Find the defects that the contract lets through, on its latest clean upload",
  ...needs("viewer"),
  request: { params: datasetParams },
  responses: {
    200: json(coverageSchema.nullable(), "The score and the gaps, or null if no upload has left clean rows."),
    ...PROBLEMS,
  },
});

const sent = createRoute({
  method: "post",
  path: "/api/datasets/{name}/coverage",
  tags,
  summary: "Find the defects that the contract lets through, on a batch",
  description: "The body is the file itself. Nothing is kept.",
  ...needs("writer"),
  request: { params: datasetParams, query: z.object({ filename }), body },
  responses: { 200: json(coverageSchema, "The score and the gaps."), ...PROBLEMS },
});

export const inferenceRoutes = router()
  .openapi(infer, async (c) => {
    const { filename: name, ai, ...rest } = c.req.valid("query");
    const job = { task: "infer", ...rest, name, ai: ai === "true" } as const;
    const inference = await c.var.uploads.study(c.req.raw, (paths) => ({ ...job, ...paths, companions: [] }));
    return c.json(inferenceSchema.parse(inference), 200);
  })
  .openapi(latest, async (c) => {
    const asked = { ...c.var, dataset: c.req.valid("param").name, trusted: isTrusted(c) };
    return c.json(await latestCoverage(asked), 200);
  })
  .openapi(sent, async (c) => {
    const asked = { ...c.var, dataset: c.req.valid("param").name, trusted: isTrusted(c) };
    return c.json(await coverageOfUpload(asked, c.req.valid("query").filename, c.req.raw), 200);
  });
