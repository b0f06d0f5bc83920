import { createRoute } from "@hono/zod-openapi";
import { limitedJson, MIB } from "../http/body.ts";
import { json, jsonBody, needs, PROBLEMS, pageSchema, router } from "../http/route.ts";
import { learnerOf, named, slugParams as params } from "./learner.ts";
import { listScenarios } from "./scenarios.ts";
import {
  exerciseSchema,
  lessonSchema,
  progressSchema,
  rankSchema,
  resultSchema,
  scenarioSchema,
  submissionSchema,
} from "./schema.ts";
import { readLeaderboard, readProgress } from "./standings.ts";

const tags = ["Exercises"];

const list = createRoute({
  method: "get",
  path: "/api/exercises",
  tags,
  summary: "List the exercises, with the learner's progress",
  ...needs("learner"),
  request: { query: named },
  responses: { 200: json(pageSchema(exerciseSchema), "All of them, in order."), ...PROBLEMS },
});

const show = createRoute({
  method: "get",
  path: "/api/exercises/{slug}",
  tags,
  summary: "Read an exercise",
  ...needs("learner"),
  request: { params, query: named },
  responses: { 200: json(lessonSchema, "Its brief, starter, hints and sample."), ...PROBLEMS },
});

const submit = createRoute({
  method: "post",
  path: "/api/exercises/{slug}/submissions",
  tags,
  summary: "Run a contract, code, a query or a pipeline on fresh data",
  description: "One that cannot run or is stopped is a 200 too: see `passed` and `errors`.",
  ...needs("learner", limitedJson(MIB)),
  request: { params, body: jsonBody(named.extend(submissionSchema.shape)) },
  responses: { 200: json(resultSchema, "The result."), ...PROBLEMS },
});

const solution = createRoute({
  method: "get",
  path: "/api/exercises/{slug}/solution",
  tags,
  summary: "Read the solution, after passing or asking for it",
  ...needs("learner"),
  request: { params, query: named },
  responses: { 200: json(submissionSchema, "The solution."), ...PROBLEMS },
});

const ask = createRoute({
  method: "post",
  path: "/api/exercises/{slug}/solution",
  tags,
  summary: "Ask for the solution, and leave the exercise's ranking",
  ...needs("learner", limitedJson(MIB)),
  request: { params, body: jsonBody(named) },
  responses: { 200: json(submissionSchema, "The solution."), ...PROBLEMS },
});

const leaderboard = createRoute({
  method: "get",
  path: "/api/exercises/{slug}/leaderboard",
  tags,
  summary: "Rank learners by the mean F1 of their last five attempts",
  ...needs("learner"),
  request: { params },
  responses: { 200: json(pageSchema(rankSchema), "All of them, best first."), ...PROBLEMS },
});

const scenarios = createRoute({
  method: "get",
  path: "/api/scenarios",
  tags,
  summary: "List the scenarios that a validator can be scored on",
  ...needs("learner"),
  responses: { 200: json(pageSchema(scenarioSchema), "All of them."), ...PROBLEMS },
});

const progress = createRoute({
  method: "get",
  path: "/api/progress",
  tags,
  summary: "See who has passed what",
  ...needs("viewer"),
  responses: { 200: json(progressSchema, "Each learner's standing in each exercise."), ...PROBLEMS },
});

const whole = <Item>(items: Item[]) => ({ items, next: null });

export const exerciseRoutes = router()
  .openapi(list, (c) => c.json(whole(c.var.classroom.list(learnerOf(c, c.req.valid("query")))), 200))
  .openapi(show, async (c) =>
    c.json(await c.var.classroom.lesson(c.req.valid("param").slug, learnerOf(c, c.req.valid("query"))), 200),
  )
  .openapi(submit, async (c) => {
    const { name, ...submission } = c.req.valid("json");
    return c.json(await c.var.classroom.submit(c.req.valid("param").slug, learnerOf(c, { name }), submission), 200);
  })
  .openapi(solution, (c) =>
    c.json(c.var.classroom.solution(c.req.valid("param").slug, learnerOf(c, c.req.valid("query"))), 200),
  )
  .openapi(ask, (c) =>
    c.json(c.var.classroom.askForSolution(c.req.valid("param").slug, learnerOf(c, c.req.valid("json"))), 200),
  )
  .openapi(leaderboard, (c) => {
    const assignment = c.var.classroom.assignment(c.req.valid("param").slug);
    return c.json(whole(readLeaderboard(c.var.workspace.db, assignment)), 200);
  })
  .openapi(scenarios, async (c) => c.json(whole(await listScenarios()), 200))
  .openapi(progress, (c) => c.json(readProgress(c.var.workspace.db, c.var.classroom.exercises, Date.now()), 200));
