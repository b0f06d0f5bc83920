// What every feature's routes are made of.

import { OpenAPIHono, z } from "@hono/zod-openapi";
import type { MiddlewareHandler } from "hono";
import { createMiddleware } from "hono/factory";
import { atLeast, type Role } from "../access/roles.ts";
import type { Classroom } from "../exercises/classroom.ts";
import { Rejection } from "../rejection.ts";
import type { Uploads } from "../uploads/uploads.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { invalid, problemSchema } from "./problem.ts";

export interface Caller {
  role: Role;
  /** The name of their token. A server that needs no tokens knows no names. */
  name: string | null;
}

export interface Env {
  Variables: { workspace: Workspace; uploads: Uploads; classroom: Classroom; caller: Caller };
}

export function router() {
  return new OpenAPIHono<Env>({
    defaultHook: (result) => {
      if (!result.success) throw invalid(result.error);
    },
  });
}

/** The least role that may call a route. It is enforced and documented from this one statement. */
export function needs(role: Role, ...then: MiddlewareHandler[]) {
  const guard = createMiddleware<Env>(async (c, next) => {
    if (atLeast(c.var.caller.role, role)) return next();
    throw new Rejection(403, { message: `this needs the role ${role}, and the token is a ${c.var.caller.role}'s` });
  });
  return { middleware: [guard, ...then], "x-role": role, security: [{ token: [] }] };
}

export function json<Schema extends z.ZodType>(schema: Schema, description: string) {
  return { description, content: { "application/json": { schema } } };
}

export function jsonBody<Schema extends z.ZodType>(schema: Schema) {
  return { required: true, content: { "application/json": { schema } } };
}

export const BYTES = { schema: { type: "string", format: "binary" } } as const;

export const PROBLEMS = {
  "4XX": {
    description: "What is wrong with the request.",
    content: { "application/problem+json": { schema: problemSchema } },
  },
};

export function pageSchema<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), next: z.string().nullable().describe("The next page's `cursor`.") });
}

export function pagingQuery(cursor: RegExp, usual = 50) {
  return {
    limit: z.coerce.number<string | number>().int().min(1).max(1000).default(usual),
    cursor: z.string().regex(cursor, "Expected the `next` of an earlier page").optional(),
  };
}

/** Whether the caller may see `pii` values. */
export function isTrusted(c: { var: { caller: Caller } }): boolean {
  return c.var.caller.role === "admin";
}
