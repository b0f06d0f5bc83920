import { and, desc, eq, isNotNull, lt } from "drizzle-orm";
import type { Database } from "../database/connection.ts";
import { type Page, type Paging, pageOf } from "../database/paging.ts";
import { contracts, runDetails, runs } from "../database/tables.ts";
import { isBatchOf, NEWEST_FIRST } from "../runs/batches.ts";
import { inPeriod, type Period, placeOf } from "../runs/queries.ts";
import { iso } from "../time.ts";
import { requireDataset, showVersion } from "./contracts.ts";
import { HEALTH, readStandings, type Standing } from "./health.ts";
import { readRecentRuns } from "./recent-runs.ts";
import type { ContractVersion, Dataset, Metrics, SchemaChanges } from "./schema.ts";

/** Worst first, and then by name. The cursor counts the datasets before the page. */
export function listDatasets(db: Database, { limit, cursor }: Paging): Page<Dataset> {
  const all = readStandings(db).sort((a, b) => HEALTH.indexOf(a.health) - HEALTH.indexOf(b.health));
  const end = Number(cursor ?? 0) + limit;
  return { items: showDatasets(db, all.slice(end - limit, end)), next: end < all.length ? String(end) : null };
}

export function readDataset(db: Database, name: string): Dataset {
  return showDatasets(db, readStandings(db, requireDataset(db, name).name))[0];
}

function showDatasets(db: Database, standings: Standing[]): Dataset[] {
  const names = standings.map(({ name }) => name);
  const recent = readRecentRuns(db, names);
  return standings.map(({ name, owner, description, contractVersion, health, openIncidents }) => {
    const shown = recent.get(name) ?? [];
    return {
      name,
      owner,
      description,
      contract_version: contractVersion,
      health,
      open_incidents: openIncidents,
      last_run: shown.at(0) ?? null,
      recent_runs: shown,
    };
  });
}

/** One item for each batch, newest first. */
export function listMetrics(db: Database, name: string, period: Period): Page<Metrics> {
  const { seq, id, at, status, received, clean, quarantined, signals } = runs;
  const rows = db
    .select({ seq, id, at, status, rows: { received, clean, quarantined }, signals, measured: runDetails.measurements })
    .from(runs)
    .innerJoin(runDetails, eq(runDetails.run, seq))
    .where(and(isBatchOf(requireDataset(db, name).name), inPeriod(period)))
    .orderBy(...NEWEST_FIRST)
    .limit(period.limit + 1)
    .all();
  return pageOf(rows, period.limit, placeOf, ({ id, at, status, rows, signals, measured }) => ({
    run: id,
    at: iso(at),
    status,
    rows,
    signals,
    ...measured,
  }));
}

export function listSchemaChanges(db: Database, name: string, period: Period): Page<SchemaChanges> {
  const rows = db
    .select({ seq: runs.seq, id: runs.id, at: runs.at, changes: runs.schemaChanges })
    .from(runs)
    .where(and(isBatchOf(requireDataset(db, name).name), isNotNull(runs.schemaChanges), inPeriod(period)))
    .orderBy(...NEWEST_FIRST)
    .limit(period.limit + 1)
    .all();
  return pageOf(rows, period.limit, placeOf, ({ id, at, changes }) => ({
    run: id,
    at: iso(at),
    changes: changes ?? [],
  }));
}

export function listContractVersions(db: Database, name: string, { limit, cursor }: Paging): Page<ContractVersion> {
  const { dataset, version } = contracts;
  const rows = db
    .select()
    .from(contracts)
    .where(and(eq(dataset, requireDataset(db, name).name), cursor ? lt(version, Number(cursor)) : undefined))
    .orderBy(desc(version))
    .limit(limit + 1)
    .all();
  return pageOf(rows, limit, (row) => [row.version], showVersion);
}
