import { Readable } from "node:stream";
import { createRoute, z } from "@hono/zod-openapi";
import { NUMBER_CURSOR } from "../database/paging.ts";
import { limitedJson, MIB } from "../http/body.ts";
import { download } from "../http/download.ts";
import { BYTES, json, jsonBody, needs, PROBLEMS, pageSchema, pagingQuery, router } from "../http/route.ts";
import { fileOf, findAttempt, listAttempts, openAttempt, paperOf, scoreAttempt, showAttempt } from "./attempts.ts";
import { learnerOf, named, slugParams } from "./learner.ts";
import { attemptDetailSchema, attemptSchema, flagsSchema, openedSchema, scoredSchema } from "./schema.ts";

const tags = ["Attempts"];
const params = z.object({ id: z.string() });

const open = createRoute({
  method: "post",
  path: "/api/exercises/{slug}/attempts",
  tags,
  summary: "Open an attempt at a fresh batch",
  description: "It counts as 0 on the leaderboard until it is scored.",
  ...needs("learner", limitedJson(MIB)),
  request: { params: slugParams, body: jsonBody(named) },
  responses: { 201: json(openedSchema, "The attempt."), ...PROBLEMS },
});

const list = createRoute({
  method: "get",
  path: "/api/exercises/{slug}/attempts",
  tags,
  summary: "List the learner's attempts, newest first",
  ...needs("learner"),
  request: { params: slugParams, query: named.extend(pagingQuery(NUMBER_CURSOR)) },
  responses: { 200: json(pageSchema(attemptSchema), "A page of attempts."), ...PROBLEMS },
});

const show = createRoute({
  method: "get",
  path: "/api/attempts/{id}",
  tags,
  summary: "Read an attempt, and its result and truth once it is scored",
  ...needs("learner"),
  request: { params },
  responses: { 200: json(attemptDetailSchema, "The attempt."), ...PROBLEMS },
});

const batch = createRoute({
  method: "get",
  path: "/api/attempts/{id}/batch",
  tags,
  summary: "Download an attempt's batch",
  ...needs("learner"),
  request: { params, query: z.object({ table: z.string().optional().describe("One of its companions instead.") }) },
  responses: { 200: { description: "The file.", content: { "*/*": BYTES } }, ...PROBLEMS },
});

const submit = createRoute({
  method: "post",
  path: "/api/attempts/{id}/submissions",
  tags,
  summary: "Score the rows that a validator flagged",
  description: "An attempt is scored once. A second submission gets a 409.",
  ...needs("learner", limitedJson(4 * MIB)),
  request: { params, body: jsonBody(flagsSchema) },
  responses: { 200: json(scoredSchema, "The result, and the batch's truth."), ...PROBLEMS },
});

export const attemptRoutes = router()
  .openapi(open, async (c) => {
    const assignment = c.var.classroom.assignment(c.req.valid("param").slug);
    const opened = await openAttempt(c.var.workspace.db, assignment, learnerOf(c, c.req.valid("json")), Date.now());
    return c.json(opened, 201, { location: `/api/attempts/${opened.id}` });
  })
  .openapi(list, (c) => {
    const { slug } = c.var.classroom.assignment(c.req.valid("param").slug);
    const query = c.req.valid("query");
    return c.json(listAttempts(c.var.workspace.db, slug, learnerOf(c, query), query), 200);
  })
  .openapi(show, (c) =>
    c.json(showAttempt(findAttempt(c.var.workspace.db, c.req.valid("param").id, c.var.caller.name)), 200),
  )
  .openapi(batch, async (c) => {
    const attempt = findAttempt(c.var.workspace.db, c.req.valid("param").id, c.var.caller.name);
    const paper = await paperOf(attempt, c.var.classroom.assignment(attempt.exercise));
    const [name, text] = fileOf(paper, c.req.valid("query").table);
    return download(name, Readable.from([text]));
  })
  .openapi(submit, async (c) => {
    const { db } = c.var.workspace;
    const attempt = findAttempt(db, c.req.valid("param").id, c.var.caller.name);
    return c.json(
      await scoreAttempt(db, attempt, c.var.classroom.assignment(attempt.exercise), c.req.valid("json")),
      200,
    );
  });
