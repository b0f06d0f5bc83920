import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";

/** The web app's exported files, beside the bundle's chunks. */
const FOLDER = fileURLToPath(new URL("./web/", import.meta.url));

/** They hold no data, and so need no token. A build without them opens at the API's reference. */
export function dashboardRoutes() {
  const routes = new Hono();
  return existsSync(FOLDER)
    ? routes.get("*", serveStatic({ root: FOLDER }))
    : routes.get("/", (c) => c.redirect("/api/docs"));
}
