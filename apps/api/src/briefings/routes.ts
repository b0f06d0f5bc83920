import { createRoute, z } from "@hono/zod-openapi";
import { runParams } from "../http/fields.ts";
import { isTrusted, json, needs, PROBLEMS, router } from "../http/route.ts";
import { briefRun } from "./brief.ts";
import { briefingSchema } from "./schema.ts";

const show = createRoute({
  method: "get",
  path: "/api/runs/{id}/briefing",
  tags: ["Runs"],
  summary: "Read three bullets on a run",
  description: "If the server has a model, the first request for a run waits for it.",
  ...needs("viewer"),
  request: {
    params: runParams,
    query: z.object({ built_in: z.enum(["true", "false"]).optional().describe("Asks no model, and so is quick.") }),
  },
  responses: { 200: json(briefingSchema, "The briefing."), ...PROBLEMS },
});

export const briefingRoutes = router().openapi(show, async (c) => {
  const options = { trusted: isTrusted(c), builtIn: c.req.valid("query").built_in === "true" };
  return c.json(await briefRun(c.var.workspace, c.req.valid("param").id, options), 200);
});
