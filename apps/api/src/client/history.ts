// What commands ask of a history, which is the workspace's own or a shared server's.

import { parseResponse } from "hono/client";
import { briefRun } from "../briefings/brief.ts";
import { LONGEST_WAIT_SECONDS } from "../briefings/provider.ts";
import type { Briefing } from "../briefings/schema.ts";
import type { Page } from "../database/paging.ts";
import { readContractVersion, requireDataset } from "../datasets/contracts.ts";
import { changeIncident } from "../incidents/change.ts";
import { type IncidentFilter, listIncidents, readIncident } from "../incidents/queries.ts";
import type { Incident, IncidentChange } from "../incidents/schema.ts";
import { importManifest, type Manifest } from "../lineage/dbt.ts";
import { readLineage } from "../lineage/queries.ts";
import type { Imported, Lineage } from "../lineage/schema.ts";
import { listRuns, type RunFilter, readRun } from "../runs/queries.ts";
import type { Run, RunDetail } from "../runs/schema.ts";
import type { Environment } from "../workspace/folder.ts";
import { openWorkspace, peekWorkspace } from "../workspace/workspace.ts";
import { type Server, serverOf } from "./place.ts";
import { clientOf } from "./remote.ts";

export interface History {
  runs(filter: Omit<RunFilter, "from" | "to">): Promise<Page<Run>>;
  run(id: string): Promise<RunDetail>;
  /** The text of a dataset's current contract, if it has one. */
  contract(dataset: string): Promise<string | undefined>;
  briefing(id: string, builtIn: boolean): Promise<Briefing>;
  incidents(filter: IncidentFilter): Promise<Page<Incident>>;
  changeIncident(id: number, change: IncidentChange): Promise<Incident>;
  lineage(dataset?: string): Promise<Lineage>;
  importManifest(manifest: Manifest): Promise<Imported>;
}

export function historyOf(environment: Environment): History {
  const server = serverOf(environment);
  return server ? shared(server) : local(environment);
}

function local(environment: Environment): History {
  const workspace = peekWorkspace(environment);
  const { db } = workspace;
  const owner = { trusted: true };
  // A misspelt name would otherwise look like a dataset with nothing to show.
  const known = <Filter extends { dataset?: string }>(filter: Filter) => {
    if (filter.dataset) requireDataset(db, filter.dataset);
    return filter;
  };
  return {
    runs: async (filter) => listRuns(db, known(filter)),
    run: async (id) => readRun(workspace, id, owner),
    contract: async (name) =>
      requireDataset(db, name).contractVersion === null ? undefined : readContractVersion(db, name).text,
    briefing: (id, builtIn) => briefRun(workspace, id, { ...owner, builtIn }),
    incidents: async (filter) => listIncidents(db, known(filter), owner),
    async changeIncident(id, change) {
      changeIncident(db, id, change, { name: null, now: Date.now() });
      return readIncident(db, id, owner);
    },
    lineage: async (dataset) => readLineage(db, dataset),
    importManifest: async (manifest) => importManifest(openWorkspace(environment).db, manifest, Date.now()),
  };
}

function shared(server: Server): History {
  const { api } = clientOf(server);
  return {
    runs: (query) => parseResponse(api.runs.$get({ query })),
    run: (id) => parseResponse(api.runs[":id"].$get({ param: { id: encodeURIComponent(id) } })),
    async contract(name) {
      const [dataset, param] = [api.datasets[":name"], { name: encodeURIComponent(name) }];
      if ((await parseResponse(dataset.$get({ param }))).contract_version === null) return undefined;
      return (await parseResponse(dataset.contract.$get({ param, query: {} }))).text;
    },
    briefing(id, builtIn) {
      const request = { param: { id: encodeURIComponent(id) }, query: { built_in: `${builtIn}` } } as const;
      const init = { signal: AbortSignal.timeout(1000 * (LONGEST_WAIT_SECONDS + 10)) };
      return parseResponse(api.runs[":id"].briefing.$get(request, { init }));
    },
    incidents: (query) => parseResponse(api.incidents.$get({ query })),
    changeIncident: (id, json) => parseResponse(api.incidents[":id"].$patch({ param: { id }, json })),
    lineage: (dataset) => parseResponse(api.lineage.$get({ query: { dataset } })),
    importManifest: (json) => parseResponse(api.lineage.dbt.$post({ json })),
  };
}
