import { describe, expect, it } from "vitest";
import { scratchHistory } from "../../test/history.ts";
import { createToken, revokeToken } from "./tokens.ts";

const WEAKEST_FIRST = ["learner", "viewer", "writer", "admin"];

/** Stated here apart from the routes, so that loosening one takes two changes. */
function leastRole(method, path) {
  if (/^\/api\/(session|openapi\.json|docs|exercises|attempts|scenarios)/.test(path)) return "learner";
  return method === "GET" && !path.endsWith("/history") ? "viewer" : "writer";
}

async function everyRoute({ get }) {
  const { paths } = await get("/api/openapi.json");
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method.toUpperCase(), path.replace(/\{\w+\}/g, "1")]),
  );
  expect(described.length).toBeGreaterThan(20);
  const pages = ["/api/openapi.json", "/api/docs"].map((path) => ["GET", path]);
  return [...described, ...pages].filter(([, path]) => path !== "/api/health");
}

describe("once a token exists", () => {
  it("refuses every route but health to a caller with no token, or with a wrong one", async () => {
    const history = scratchHistory();
    const routes = await everyRoute(history);
    history.tokenOf("admin");
    for (const [method, path] of routes) {
      for (const headers of [{}, { token: "rg_wrong" }]) {
        expect((await history.send(method, path, undefined, headers)).status, `${method} ${path}`).toBe(401);
      }
    }
    expect(await history.get("/api/health")).toEqual({ status: "ok" });
  });

  it.each(WEAKEST_FIRST)("lets the role %s call its routes and no others", async (role) => {
    const history = scratchHistory();
    const routes = await everyRoute(history);
    const token = history.tokenOf(role);
    for (const [method, path] of routes) {
      const { status } = await history.send(method, path, undefined, { token });
      const allowed = WEAKEST_FIRST.indexOf(role) >= WEAKEST_FIRST.indexOf(leastRole(method, path));
      expect(allowed ? [200, 201, 400, 404, 422] : [403], `${method} ${path}`).toContain(status);
    }
  });

  it("refuses a revoked or expired token, and stays shut when none is left", async () => {
    const { db, send } = scratchHistory();
    const revoked = createToken(db, { role: "admin", name: "old" }, Date.now());
    const expired = createToken(db, { role: "admin", expiresAt: Date.now() - 1 }, Date.now());
    revokeToken(db, "old", Date.now());
    const detailFor = async (token) => (await send("GET", "/api/runs", undefined, { token })).body.detail;
    expect(await detailFor(revoked.token)).toBe("the token is revoked");
    expect(await detailFor(expired.token)).toBe("the token is expired");
    expect(await detailFor(undefined)).toBe("this server needs a token");
  });

  it("stores no token", () => {
    const { db, tokenOf } = scratchHistory();
    const token = tokenOf("admin");
    expect(JSON.stringify(db.all("select * from tokens"))).not.toContain(token.slice(3));
  });

  it("signs a browser in with a cookie that another site's page cannot use", async () => {
    const { send, tokenOf } = scratchHistory();
    const { headers } = await send("POST", "/api/session", undefined, { token: tokenOf("viewer") });
    expect(headers.get("set-cookie")).toMatch(/HttpOnly.*SameSite=Strict/);
    const [cookie] = headers.get("set-cookie").split(";");
    expect((await send("GET", "/api/session", undefined, { cookie })).body.role).toBe("viewer");
    expect((await send("GET", "/api/runs", undefined, { cookie, origin: "https://other.example" })).status).toBe(403);
  });
});

describe("with no token", () => {
  it.each([
    [{}, 200],
    [{ host: "localhost:4280" }, 200],
    [{ host: "[::1]:4280" }, 200],
    [{ origin: "http://127.0.0.1:4280" }, 200],
    [{ host: "other.example" }, 403],
    [{ host: "127.0.0.1.other.example" }, 403],
    [{ origin: "https://other.example" }, 403],
    [{ origin: "http://127.0.0.1:3000" }, 403],
    [{ origin: "null" }, 403],
    [{ "x-forwarded-for": "192.0.2.1" }, 401],
    [{ forwarded: "for=192.0.2.1" }, 401],
    [{ referer: "https://rowgate.example/runs/", "sec-fetch-site": "same-origin" }, 401],
    [{ referer: "http://rowgate.example/runs/" }, 401],
    [{ referer: "http://localhost:4280/runs/", "sec-fetch-site": "same-origin" }, 200],
    [{ referer: "https://wiki.example/", "sec-fetch-site": "cross-site" }, 200],
  ])("answers %j on loopback with %i", async (headers, status) => {
    expect((await scratchHistory().send("GET", "/api/runs", undefined, headers)).status).toBe(status);
  });

  it("answers only health on any other address", async () => {
    const { send } = scratchHistory({ loopback: false });
    expect((await send("GET", "/api/health")).status).toBe(200);
    for (const path of ["/api/runs", "/metrics", "/%61pi/runs"]) expect((await send("GET", path)).status).toBe(401);
  });
});
