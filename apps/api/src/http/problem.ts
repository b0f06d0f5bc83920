// The one place where an error becomes a response, as RFC 9457 describes.

import { STATUS_CODES } from "node:http";
import { z } from "@hono/zod-openapi";
import { code, RowgateError } from "@rowgate/core";
import { HTTPException } from "hono/http-exception";
import { Rejection } from "../rejection.ts";

const MOST_ERRORS = 20;

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    errors: z.array(
      z.object({
        message: z.string(),
        hint: z.string().optional(),
        field: z.string().optional().describe("The parameter, or the path into the body."),
        line: z.int().optional(),
        column: z.int().optional(),
      }),
    ),
  })
  .openapi("Problem");

export type ProblemBody = z.infer<typeof problemSchema>;

export function invalid({ issues }: Pick<z.core.$ZodError, "issues">): Rejection {
  const problems = issues.slice(0, MOST_ERRORS).map(({ path, message }) => {
    const field = z.core.toDotPath(path);
    return field === "" ? { message: `the body: ${message}` } : { field, message: `${code(field)}: ${message}` };
  });
  return new Rejection(400, ...problems);
}

export function parsed<Schema extends z.core.$ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = z.safeParse(schema, value);
  if (result.success) return result.data;
  throw invalid(result.error);
}

export function problemResponse(error: Error): Response {
  const { status, errors } = explain(error);
  const detail = errors.map(({ message }) => message).join("; ");
  const body: ProblemBody = { type: "about:blank", title: STATUS_CODES[status] ?? "Error", status, detail, errors };
  const headers = {
    "content-type": "application/problem+json",
    ...(status === 401 && { "www-authenticate": "Bearer" }),
    ...(status === 429 && { "retry-after": "5" }),
  };
  return new Response(JSON.stringify(body), { status, headers });
}

function explain(error: Error): Pick<ProblemBody, "status" | "errors"> {
  if (error instanceof RowgateError) {
    const errors = error.problems.map(({ place, ...problem }) => ({
      ...problem,
      line: place?.line,
      column: place?.column,
    }));
    return { status: error instanceof Rejection ? error.status : 422, errors };
  }
  if (error instanceof HTTPException) return { status: error.status, errors: [{ message: error.message }] };
  console.error(error);
  return { status: 500, errors: [{ message: "the server has a fault, and its log has the trace" }] };
}
