import { createRoute, z } from "@hono/zod-openapi";
import { deleteCookie, setCookie } from "hono/cookie";
import { ROLES } from "../choices.ts";
import { json, needs, PROBLEMS, router } from "../http/route.ts";
import { bearerOf, SESSION_COOKIE } from "./admit.ts";

const callerSchema = z.object({ role: z.enum(ROLES), name: z.string().nullable() }).openapi("Caller");

const session = { path: "/api/session" as const, tags: ["Access"], ...needs("learner") };
const responses = { 200: json(callerSchema, "Who is calling."), ...PROBLEMS };

const show = createRoute({ ...session, method: "get", summary: "See who is calling", responses });
const signIn = createRoute({
  ...session,
  method: "post",
  summary: "Sign a browser in",
  description: "Puts the request's token in a cookie that scripts cannot read, so that links and downloads work.",
  responses,
});
const signOut = createRoute({ ...session, method: "delete", summary: "Sign a browser out", responses });

export const accessRoutes = router()
  .openapi(show, (c) => c.json(c.var.caller, 200))
  .openapi(signIn, (c) => {
    const token = bearerOf(c);
    const secure = c.req.header("x-forwarded-proto") === "https" || c.req.header("origin")?.startsWith("https:");
    if (token) setCookie(c, SESSION_COOKIE, token, { httpOnly: true, sameSite: "Strict", path: "/api", secure });
    return c.json(c.var.caller, 200);
  })
  .openapi(signOut, (c) => {
    deleteCookie(c, SESSION_COOKIE, { path: "/api" });
    return c.json(c.var.caller, 200);
  });
