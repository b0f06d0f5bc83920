import { createRoute, z } from "@hono/zod-openapi";
import { Registry } from "prom-client";
import { json, needs, PROBLEMS, router } from "../http/route.ts";
import { exposition } from "./prometheus.ts";

const tags = ["Server"];

const health = createRoute({
  method: "get",
  path: "/api/health",
  tags,
  summary: "See that the server is up",
  responses: { 200: json(z.object({ status: z.literal("ok") }), "It is up."), ...PROBLEMS },
});

const metrics = createRoute({
  method: "get",
  path: "/metrics",
  tags,
  summary: "Read the metrics, for Prometheus",
  ...needs("viewer"),
  responses: { 200: { description: "The metrics.", content: { "text/plain": { schema: z.string() } } }, ...PROBLEMS },
});

export const systemRoutes = router()
  .openapi(health, (c) => c.json({ status: "ok" as const }, 200))
  .openapi(metrics, async (c) =>
    c.text(await exposition(c.var), 200, { "content-type": Registry.PROMETHEUS_CONTENT_TYPE }),
  );
