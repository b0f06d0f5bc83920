import type { Signal } from "@rowgate/core/monitors";
import { eq, sql } from "drizzle-orm";
import { allOf, type Database } from "../database/connection.ts";
import { datasets } from "../database/tables.ts";
import type { RunStatus } from "../runs/schema.ts";

/** Worst first. */
export const HEALTH = ["failing", "incident", "degraded", "healthy", "unknown"] as const;
export type Health = (typeof HEALTH)[number];

export type RecentRun = [id: string, at: number, status: RunStatus, received: number, quarantined: number];

export interface Standing {
  name: string;
  owner: string | null;
  description: string | null;
  contractVersion: number | null;
  health: Health;
  openIncidents: Signal[];
  lastRun: RecentRun | undefined;
}

/** The latest runs of the row's dataset, as JSON. It reads them from an index, however many came before. */
export function recentRuns(
  limit: number,
  json = sql`json_group_array(json_array(id, at, status, received, quarantined))`,
) {
  return sql`(
    select ${json} from (
      select id, at, status, received, quarantined from runs
      where dataset = datasets.name and superseded_by is null and repair = 0
      order by at desc, seq desc limit ${limit}))`;
}

/** How every dataset stands, or one. */
export function readStandings(db: Database, only?: string): Standing[] {
  type Row = [string, string | null, string | null, number | null, Signal[], RecentRun[]];
  const rows = allOf<Row>(
    db,
    sql`
    select json_array(name, owner, description, contract_version,
      json((select json_group_array(signal) from incidents where dataset = datasets.name and resolved_at is null)),
      json(${recentRuns(1)})) as item
    from ${datasets} where ${only === undefined ? sql`true` : eq(datasets.name, only)} order by name`,
  );
  return rows.map(([name, owner, description, contractVersion, openIncidents, [lastRun]]) => {
    const health = healthOf(lastRun?.[2], openIncidents.length);
    return { name, owner, description, contractVersion, openIncidents, lastRun, health };
  });
}

function healthOf(last: RunStatus | undefined, incidents: number): Health {
  if (last === "blocked" || last === "failed") return "failing";
  if (incidents > 0) return "incident";
  if (last === undefined) return "unknown";
  return last === "passed" ? "healthy" : "degraded";
}
