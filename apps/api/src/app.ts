import { code } from "@rowgate/core";
import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { admit } from "./access/admit.ts";
import { accessRoutes } from "./access/routes.ts";
import { briefingRoutes } from "./briefings/routes.ts";
import { contractRoutes } from "./datasets/contract-routes.ts";
import { datasetRoutes } from "./datasets/routes.ts";
import { attemptRoutes } from "./exercises/attempt-routes.ts";
import { exerciseRoutes } from "./exercises/routes.ts";
import { dropBlankParameters } from "./http/blanks.ts";
import { problemResponse } from "./http/problem.ts";
import { type Env, router } from "./http/route.ts";
import { incidentRoutes } from "./incidents/routes.ts";
import { inferenceRoutes } from "./inference/routes.ts";
import { lineageRoutes } from "./lineage/routes.ts";
import { quarantineRoutes } from "./quarantine/routes.ts";
import { Rejection } from "./rejection.ts";
import { runRoutes } from "./runs/routes.ts";
import { dashboardRoutes } from "./system/dashboard.ts";
import { timeRequests } from "./system/prometheus.ts";
import { referenceRoutes } from "./system/reference.ts";
import { systemRoutes } from "./system/routes.ts";
import { uploadRoutes } from "./uploads/routes.ts";

/** A feature adds its routes here. The OpenAPI document, the typed client and the tests of access follow. */
const api = router()
  .route("/", datasetRoutes)
  .route("/", contractRoutes)
  .route("/", uploadRoutes)
  .route("/", inferenceRoutes)
  .route("/", runRoutes)
  .route("/", briefingRoutes)
  .route("/", quarantineRoutes)
  .route("/", incidentRoutes)
  .route("/", lineageRoutes)
  .route("/", exerciseRoutes)
  .route("/", attemptRoutes)
  .route("/", accessRoutes)
  .route("/", systemRoutes);

/** For Hono's typed client: `hc<Api>(address)`. */
export type Api = typeof api;

export interface AppOptions extends Pick<Env["Variables"], "workspace" | "uploads" | "classroom"> {
  /** Whether only this machine can reach it. */
  loopback: boolean;
}

const holdsData = (path: string) => /^\/(api|metrics)(\/|$)/.test(path) && path !== "/api/health";

export function createApp({ workspace, uploads, classroom, loopback }: AppOptions) {
  return new Hono<Env>()
    .use(
      timeRequests,
      secureHeaders({ strictTransportSecurity: false, xFrameOptions: "DENY", referrerPolicy: "same-origin" }),
    )
    .use(async (c, next) => {
      c.set("workspace", workspace);
      c.set("uploads", uploads);
      c.set("classroom", classroom);
      await next();
      if (holdsData(c.req.path)) c.res.headers.set("cache-control", "no-store");
    })
    .use(admit({ loopback, isPublic: (path) => !holdsData(path) }))
    .use(dropBlankParameters)
    .route("/", api)
    .route("/", referenceRoutes(api))
    .route("/", dashboardRoutes())
    .onError(problemResponse)
    .notFound((c) => {
      const message = `there is no route ${code(`${c.req.method} ${c.req.path}`)}`;
      return problemResponse(new Rejection(404, { message, hint: "/api/docs lists the routes." }));
    });
}
