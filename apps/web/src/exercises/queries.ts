import type { Submission } from "@rowgate/api/exercises";
import { keepPreviousData, type QueryClient, queryOptions, skipToken } from "@tanstack/react-query";
import { parseResponse } from "hono/client";
import { api, segment } from "../api/client.ts";
import { paged } from "../api/queries.ts";

const exercise = api.exercises[":slug"];
const at = (slug: string) => ({ param: { slug: segment(slug) } });

/** A score changes all of these, and nothing else. */
const SCORED = "scored";

export const refreshScores = (client: QueryClient) => client.invalidateQueries({ queryKey: [SCORED] });

export const exercisesQuery = (name: string) =>
  queryOptions({
    queryKey: [SCORED, "exercises", name],
    queryFn: async () => (await parseResponse(api.exercises.$get({ query: { name } }))).items,
    // A click on an exercise also ends the typing of a name, and its link must still be there.
    placeholderData: keepPreviousData,
  });

/** It holds the sample, and so is not asked for again and again. The list has the learner's standing. */
export const lessonQuery = (slug: string | undefined, name: string) =>
  queryOptions({
    queryKey: ["lesson", slug],
    queryFn: slug ? () => parseResponse(exercise.$get({ ...at(slug), query: { name } })) : skipToken,
    refetchInterval: false,
  });

export const leaderboardQuery = (slug: string) =>
  queryOptions({
    queryKey: [SCORED, "leaderboard", slug],
    queryFn: async () => (await parseResponse(exercise.leaderboard.$get(at(slug)))).items,
  });

export const attemptsQuery = (slug: string, name: string) =>
  paged([SCORED, "attempts", slug, name], (cursor) =>
    parseResponse(exercise.attempts.$get({ ...at(slug), query: { name, cursor, limit: 10 } })),
  );

export const attemptQuery = (id: string | undefined) =>
  queryOptions({
    queryKey: [SCORED, "attempt", id],
    queryFn: id ? () => parseResponse(api.attempts[":id"].$get({ param: { id: segment(id) } })) : skipToken,
    refetchInterval: false,
  });

export const progressQuery = queryOptions({
  queryKey: [SCORED, "progress"],
  queryFn: () => parseResponse(api.progress.$get()),
});

export const scenariosQuery = queryOptions({
  queryKey: ["scenarios"],
  queryFn: async () => (await parseResponse(api.scenarios.$get())).items,
  refetchInterval: false,
});

export const submitSource = (slug: string, name: string, submission: Submission) =>
  parseResponse(exercise.submissions.$post({ ...at(slug), json: { name, ...submission } }));

export const readSolution = (slug: string, name: string, ask: boolean) =>
  ask
    ? parseResponse(exercise.solution.$post({ ...at(slug), json: { name } }))
    : parseResponse(exercise.solution.$get({ ...at(slug), query: { name } }));

export const openAttempt = (slug: string, name: string) =>
  parseResponse(exercise.attempts.$post({ ...at(slug), json: { name } }));

export const submitFlagged = (id: string, flagged: string) =>
  parseResponse(api.attempts[":id"].submissions.$post({ param: { id: segment(id) }, json: { flagged } }));

export const batchAddress = (id: string, table?: string) =>
  api.attempts[":id"].batch.$path({ param: { id: segment(id) }, query: { table } });
