import type { Page } from "@rowgate/api";
import { infiniteQueryOptions, queryOptions, skipToken } from "@tanstack/react-query";
import { type InferRequestType, parseResponse } from "hono/client";
import { api, segment } from "./client.ts";

const MOST = 1000;

export type RunFilter = InferRequestType<typeof api.runs.$get>["query"];
export type IncidentFilter = InferRequestType<typeof api.incidents.$get>["query"];

const dataset = api.datasets[":name"];
const run = api.runs[":id"];
const named = (name: string) => ({ param: { name: segment(name) } });
const withId = (id: string) => ({ param: { id: segment(id) } });

function query<Data>(queryKey: unknown[], queryFn: () => Promise<Data>) {
  return queryOptions({ queryKey, queryFn });
}

/** A query about one thing, which waits until it knows which. */
function about<Data>(kind: string, read: (key: string) => Promise<Data>) {
  return (key: string | null | undefined) =>
    queryOptions({ queryKey: [kind, key], queryFn: key ? () => read(key) : skipToken });
}

/** A list that grows a page at a time. */
export function paged<Data extends Page<unknown>>(queryKey: unknown[], read: (cursor?: string) => Promise<Data>) {
  return infiniteQueryOptions({
    queryKey,
    queryFn: ({ pageParam }) => read(pageParam || undefined),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
  });
}

async function everyPage<Item>(read: (cursor?: string) => Promise<Page<Item>>, cursor?: string): Promise<Item[]> {
  const { items, next } = await read(cursor);
  return next === null ? items : [...items, ...(await everyPage(read, next))];
}

export const sessionQuery = query(["session"], () => parseResponse(api.session.$get()));

export const datasetsQuery = query(["datasets"], () =>
  everyPage((cursor) => parseResponse(api.datasets.$get({ query: { limit: MOST, cursor } }))),
);

export const datasetQuery = about("dataset", (name) => parseResponse(dataset.$get(named(name))));

/** The latest batches up to a time, oldest first. */
export const metricsQuery = (name: string, limit: number, to?: string) =>
  query(["metrics", name, limit, to], async () => {
    const { items } = await parseResponse(dataset.metrics.$get({ ...named(name), query: { limit, to } }));
    return items.reverse();
  });

/** Null if the server has no clean rows to measure it on. */
export const coverageQuery = (name: string) =>
  query(["coverage", name], () => parseResponse(dataset.coverage.$get(named(name))));

export const schemaChangesQuery = (name: string) =>
  paged(["schema-changes", name], (cursor) =>
    parseResponse(dataset["schema-changes"].$get({ ...named(name), query: { limit: 20, cursor } })),
  );

export const contractQuery = about("contract", (name) =>
  parseResponse(dataset.contract.$get({ ...named(name), query: {} })),
);

export const contractVersionsQuery = (name: string) =>
  query(["contract-versions", name], () =>
    everyPage((cursor) =>
      parseResponse(dataset.contract.versions.$get({ ...named(name), query: { limit: MOST, cursor } })),
    ),
  );

export const runsQuery = (filter: RunFilter) =>
  paged(["runs", filter], (cursor) => parseResponse(api.runs.$get({ query: { ...filter, cursor } })));

export const runQuery = about("run", (id) => parseResponse(run.$get(withId(id))));

/** A model's answer costs time and money, so it is asked for once. */
export const briefingQuery = (id: string, built_in: "true" | "false") =>
  queryOptions({
    queryKey: ["briefing", id, built_in],
    queryFn: () => parseResponse(run.briefing.$get({ ...withId(id), query: { built_in } })),
    staleTime: "static",
    refetchInterval: false,
  });

export const readQuarantine = (id: string, rule: string | undefined, cursor: string | undefined) =>
  parseResponse(run.quarantine.$get({ ...withId(id), query: { rule, cursor, limit: 250 } }));

export const downloads = {
  quarantine: (id: string, rule?: string) => run["quarantine.csv"].$path({ ...withId(id), query: { rule } }),
  clean: (id: string) => run.clean.$path(withId(id)),
};

export const incidentsQuery = (filter: IncidentFilter) =>
  paged(["incidents", filter], (cursor) => parseResponse(api.incidents.$get({ query: { ...filter, cursor } })));

export const incidentQuery = about("incident", (id) => parseResponse(api.incidents[":id"].$get(withId(id))));

export const lineageQuery = query(["lineage"], () => parseResponse(api.lineage.$get({ query: {} })));
