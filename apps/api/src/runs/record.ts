import { code, type Report } from "@rowgate/core";
import { type Batch, batchOf, expectedRows, judgeBatch } from "@rowgate/core/monitors";
import { isBroken } from "@rowgate/core/report-words";
import { and, eq, sql } from "drizzle-orm";
import { maskFindings, maskReport } from "../access/masking.ts";
import { announceRun } from "../alerts/announce.ts";
import { type Database, writing } from "../database/connection.ts";
import { runDetails, runs } from "../database/tables.ts";
import { adoptContract, ensureDataset, findDataset, type Saving, versionOf } from "../datasets/contracts.ts";
import { withoutPasswords } from "../datasets/passwords.ts";
import { traceSchema } from "../datasets/schema-trail.ts";
import { trackIncidents } from "../incidents/track.ts";
import { queueEvent } from "../lineage/emit.ts";
import { claimRun } from "../lineage/from-runs.ts";
import { Rejection } from "../rejection.ts";
import { DAY } from "../time.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Neighbour, neighbours, readHistory } from "./batches.ts";
import { keepFiles } from "./kept-files.ts";
import { measurementsOf } from "./measurements.ts";
import { supersedeMisdated } from "./misdated.ts";
import { markedPii } from "./queries.ts";
import { type BatchName, identityOf, nameOf, type Submission } from "./submission.ts";

export interface Recording extends Saving {
  /** The history that the run was judged against, if it has been read already. */
  history?: readonly Batch[];
}

/**
 * Stores a run with its findings, incidents, lineage and alerts, all in one transaction.
 * Returns false if the run was there already.
 */
export function recordRun({ db, home, environment }: Workspace, submission: Submission, recording: Recording): boolean {
  if (isRecorded(db, submission)) return false;
  const cleanFile = keepFiles(home, submission);
  // Judging is the slow part, and other writers need not wait for it.
  const judged = judge(db, submission, recording);
  return writing(db, (db) => {
    if (isRecorded(db, submission)) return false;
    store(db, submission, judged, cleanFile, recording);
    queueEvent({ db, environment }, submission, recording.now);
    return true;
  });
}

function isRecorded(db: Database, { outcome }: Submission): boolean {
  const run = db.select({ dataset: runs.dataset, at: runs.at }).from(runs).where(eq(runs.id, outcome.id)).get();
  if (!run || (run.dataset === outcome.dataset && run.at === Date.parse(outcome.at))) return Boolean(run);
  throw new Rejection(409, { field: "id", message: `another run has the id ${code(outcome.id)}` });
}

/** A report that was not judged against this history gets those findings now. They can no longer change its status. */
function judge(db: Database, submission: Submission, recording: Recording) {
  const { outcome, contract } = submission;
  if (outcome.status === "failed") return undefined;
  if (outcome.repair) return { report: outcome, profile: null, measurements: measurementsOf(outcome, undefined) };

  const history = recording.history ?? readHistory(db, nameOf(submission));
  const settings = contract ?? findDataset(db, outcome.dataset)?.settings ?? {};
  const batch = batchOf(outcome);
  const own = outcome.monitors ?? [];
  const more = recording.history ? [] : judgeBatch(history, batch, settings);
  const report = {
    ...outcome,
    monitors: [...own, ...more.filter(({ signal }) => !own.some((known) => known.signal === signal))],
  };
  return {
    report,
    profile: batch.profile,
    measurements: measurementsOf(report, expectedRows(history, batch, settings)),
  };
}

function store(
  db: Database,
  submission: Submission,
  judged: ReturnType<typeof judge>,
  cleanFile: string | null,
  recording: Recording,
): void {
  const { outcome, contract } = submission;
  const { now } = recording;
  const batch = nameOf(submission);
  const counts = judged !== undefined && !judged.report.repair;
  const superseded = counts
    ? [...supersede(db, batch, outcome.id), ...supersedeMisdated(db, batch, outcome.id, now)]
    : [];
  const { before, after } = neighbours(db, batch.dataset, batch.at);
  const backfill = isBackfill(batch, before, after, now);

  const dataset = ensureDataset(db, batch.dataset, judged?.report.owner);
  const contractVersion = contract ? versionOf(db, contract, now) : null;
  const isLatest = !after || !backfill || dataset.contractVersion === null;
  if (contract && contractVersion && contractVersion !== dataset.contractVersion && isLatest)
    adoptContract(db, dataset, contract, contractVersion, recording);

  const row = {
    ...batch,
    ...countsOf(judged?.report),
    id: outcome.id,
    identity: identityOf(batch),
    recordedAt: now,
    durationMs: outcome.duration_ms,
    status: outcome.status,
    error: outcome.status === "failed" ? withoutPasswords(outcome.error) : null,
  };
  const inserted = db.insert(runs).values({ ...row, counts, contractVersion, cleanFile });
  const seq = Number(inserted.run().lastInsertRowid);
  if (!judged) return;
  db.insert(runDetails)
    .values({ run: seq, ...judged })
    .run();

  const { report } = judged;
  const opened = counts ? trackIncidents(db, { report, seq, at: batch.at, after, backfill }) : [];
  if (counts) traceSchema(db, batch.dataset, [{ seq, at: batch.at }, ...superseded]);
  if (counts && isLatest) claimRun(db, report, submission.target, now);
  if (backfill) return;
  // The dataset may have `pii` columns that this run's own contract did not mark.
  const pii = markedPii(db, batch.dataset);
  const shown = opened.map((incident) => ({ ...incident, findings: maskFindings(incident.findings, pii) }));
  announceRun(db, maskReport(report, pii), shown);
}

function countsOf(report: Report | undefined) {
  return {
    published: report?.published ?? false,
    repair: report?.repair ?? false,
    received: report?.rows.received ?? 0,
    clean: report?.rows.clean ?? 0,
    quarantined: report?.rows.quarantined ?? 0,
    columns: report?.source.columns.length ?? 0,
    failedChecks: report?.checks.filter(isBroken).length ?? 0,
    signals: [...new Set(report?.monitors?.map(({ signal }) => signal))],
  };
}

/** The `+` keeps SQLite from walking all of the dataset's batches, when the identity finds them at once. */
function supersede(db: Database, batch: BatchName, id: string): Neighbour[] {
  const { dataset, source } = batch;
  const sameBatch = and(eq(runs.dataset, dataset), eq(runs.identity, identityOf(batch)), eq(runs.source, source));
  return db
    .update(runs)
    .set({ counts: false, supersededBy: id })
    .where(and(sameBatch, sql`+${runs.counts}`))
    .returning({ seq: runs.seq, at: runs.at })
    .all();
}

/**
 * Whether a batch fills in the past: it was given a time, and a later batch has come or that time is long gone.
 * A scheduled job often stamps a batch with the start of the period that just ended, which is not long gone.
 */
function isBackfill(batch: BatchName, before: Neighbour | undefined, after: Neighbour | undefined, now: number) {
  if (batch.fingerprint !== undefined) return false;
  const period = Math.max(DAY, batch.at - (before?.at ?? batch.at));
  return (after !== undefined && after.at <= now) || now - batch.at > 2 * period;
}
