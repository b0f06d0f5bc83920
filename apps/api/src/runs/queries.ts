import { existsSync } from "node:fs";
import { code, type Report } from "@rowgate/core";
import { and, eq, gte, lt } from "drizzle-orm";
import { maskReport } from "../access/masking.ts";
import type { Database } from "../database/connection.ts";
import { olderThan, type Page, type Paging, pageOf } from "../database/paging.ts";
import { incidentRuns, runDetails, runs } from "../database/tables.ts";
import { findDataset } from "../datasets/contracts.ts";
import { Rejection } from "../rejection.ts";
import { iso } from "../time.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { isBatchOf, NEWEST_FIRST } from "./batches.ts";
import { keptPath, QUARANTINE_FILE } from "./kept-files.ts";
import type { Run, RunDetail, RunStatus } from "./schema.ts";

export type RunRow = typeof runs.$inferSelect;

export interface Period extends Paging {
  from?: number;
  to?: number;
}

export interface RunFilter extends Period {
  dataset?: string;
  status?: RunStatus;
}

export function inPeriod({ from, to, cursor }: Period) {
  return and(
    from === undefined ? undefined : gte(runs.at, from),
    to === undefined ? undefined : lt(runs.at, to),
    olderThan(cursor, runs.at, runs.seq),
  );
}

export const placeOf = ({ at, seq }: Pick<RunRow, "at" | "seq">) => [at, seq];

/** Newest first. */
export function listRuns(db: Database, filter: RunFilter): Page<Run> {
  const { dataset, status, limit } = filter;
  const rows = db
    .select()
    .from(runs)
    .where(and(dataset ? eq(runs.dataset, dataset) : undefined, status && eq(runs.status, status), inPeriod(filter)))
    .orderBy(...NEWEST_FIRST)
    .limit(limit + 1)
    .all();
  return pageOf(rows, limit, placeOf, showRun);
}

export function requireRun(db: Database, id: string): RunRow {
  const run = db.select().from(runs).where(eq(runs.id, id)).get();
  if (run) return run;
  throw new Rejection(404, { message: `there is no run ${code(id)}`, hint: "`rowgate runs` lists them." });
}

function findReport(db: Database, run: RunRow): Report | undefined {
  return db.select({ report: runDetails.report }).from(runDetails).where(eq(runDetails.run, run.seq)).get()?.report;
}

export function requireReport(db: Database, run: RunRow): Report {
  const report = findReport(db, run);
  if (report) return report;
  throw new Rejection(404, { message: `run ${code(run.id)} failed, and so has no rows` });
}

export function markedPii(db: Database, dataset: string): string[] {
  return findDataset(db, dataset)?.pii ?? [];
}

export function readRun({ db, home }: Workspace, id: string, { trusted }: { trusted: boolean }): RunDetail {
  const run = requireRun(db, id);
  const report = findReport(db, run);
  const previous = db
    .select({ id: runs.id })
    .from(runs)
    .where(and(isBatchOf(run.dataset), olderThan(placeOf(run).join("_"), runs.at, runs.seq)))
    .orderBy(...NEWEST_FIRST)
    .limit(1)
    .get();
  const incidents = db.select().from(incidentRuns).where(eq(incidentRuns.run, run.seq)).all();
  const isKept = (name: string | null) => name !== null && existsSync(keptPath(home, run.id, name));
  return {
    ...showRun(run),
    previous: previous?.id ?? null,
    incidents: incidents.map(({ incident }) => incident),
    files: { quarantine: isKept(QUARANTINE_FILE), clean: isKept(run.cleanFile) },
    report: report && !trusted ? maskReport(report, markedPii(db, run.dataset)) : report,
  };
}

function showRun(run: RunRow): Run {
  return {
    id: run.id,
    dataset: run.dataset,
    at: iso(run.at),
    recorded_at: iso(run.recordedAt),
    duration_ms: run.durationMs,
    status: run.status,
    published: run.published,
    repair: run.repair,
    source: run.source,
    rows: { received: run.received, clean: run.clean, quarantined: run.quarantined },
    failed_checks: run.failedChecks,
    signals: run.signals,
    contract_version: run.contractVersion,
    superseded_by: run.supersededBy,
    error: run.error,
  };
}
