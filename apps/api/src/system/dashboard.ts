import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { createMiddleware } from "hono/factory";

/** The web app's exported files, beside the bundle's chunks. */
const FOLDER = fileURLToPath(new URL("./web/", import.meta.url));

/** The browser refuses anything from another host. An exported page starts from scripts that are written in it. */
const POLICY =
  "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'self'";

/** They hold no data, and so need no token. A build without them opens at the API's reference. */
export function dashboardRoutes() {
  const routes = new Hono();
  if (!existsSync(FOLDER)) return routes.get("/", (c) => c.redirect("/api/docs"));
  const notFoundPage = serveStatic({ root: FOLDER, path: "404.html" });
  return routes.get("*", headers, serveStatic({ root: FOLDER }), async (c, next) => {
    const wantsPage = c.req.header("accept")?.includes("text/html") && !c.req.path.startsWith("/api/");
    const page = wantsPage ? await notFoundPage(c, next) : await next();
    return page ? new Response(page.body, { status: 404, headers: page.headers }) : undefined;
  });
}

const headers = createMiddleware(async (c, next) => {
  await next();
  // Assets are named by their content. The pages that name them must follow an upgrade at once.
  const isLasting = c.res.ok && c.req.path.startsWith("/_next/static/");
  c.header("cache-control", isLasting ? "max-age=31536000, immutable" : "no-cache");
  c.header("content-security-policy", POLICY);
});
