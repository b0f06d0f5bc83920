import type { Report } from "@rowgate/core";
import type { Finding, Signal } from "@rowgate/core/monitors";
import { and, eq, gte, isNull, lte, or } from "drizzle-orm";
import type { Database } from "../database/connection.ts";
import { incidentRuns, incidents } from "../database/tables.ts";
import type { Neighbour } from "../runs/batches.ts";
import { DAY } from "../time.ts";

export type IncidentRow = typeof incidents.$inferSelect;

interface Arrival {
  report: Report;
  seq: number;
  at: number;
  /** The next batch in time, if this one came out of order. */
  after: Neighbour | undefined;
  backfill: boolean;
}

/** Opens, extends and resolves a dataset's incidents as a batch arrives. Returns the ones that it opened. */
export function trackIncidents(db: Database, arrival: Arrival): IncidentRow[] {
  const { dataset, monitors = [] } = arrival.report;
  const unresolved = unresolvedIncidents(db, dataset);
  const signals = new Set(monitors.map(({ signal }) => signal));

  for (const incident of unresolved) {
    if (!signals.has(incident.signal) && ends(incident, arrival))
      resolveIncident(db, incident.id, Math.max(arrival.at, incident.lastSeenAt));
  }
  return [...signals].flatMap((signal) => {
    const findings = monitors.filter((finding) => finding.signal === signal);
    const ongoing = isInThePast(arrival)
      ? adjoining(db, arrival, signal)
      : unresolved.find((incident) => incident.signal === signal && !isFarAhead(incident, arrival));
    const incident = ongoing ? extend(db, ongoing, arrival.at, findings) : open(db, arrival, signal, findings);
    db.insert(incidentRuns).values({ incident: incident.id, run: arrival.seq }).run();
    return ongoing ? [] : [incident];
  });
}

export function unresolvedIncidents(db: Database, dataset: string): IncidentRow[] {
  return db
    .select()
    .from(incidents)
    .where(and(eq(incidents.dataset, dataset), isNull(incidents.resolvedAt)))
    .all();
}

export function resolveIncident(db: Database, id: number, at: number): void {
  db.update(incidents).set({ status: "resolved", resolvedAt: at }).where(eq(incidents.id, id)).run();
}

function isInThePast({ after, backfill }: Arrival): boolean {
  return backfill && after !== undefined;
}

/** A mistyped year can open an incident that no real batch ends. It must not swallow their findings and alerts. */
function isFarAhead({ openedAt }: IncidentRow, { at }: Arrival): boolean {
  return openedAt > at + DAY;
}

function ends({ signal, lastSeenAt }: IncidentRow, { report, at, backfill }: Arrival): boolean {
  if (signal === "freshness") return !backfill;
  // An empty batch says nothing about the columns.
  return at >= lastSeenAt && (signal === "volume" || report.rows.received > 0);
}

/** The incident that was going on at the batch's time, or that began with the batch after it. */
function adjoining(db: Database, { report, at, after }: Arrival, signal: Signal): IncidentRow | undefined {
  return db
    .select()
    .from(incidents)
    .where(
      and(
        eq(incidents.dataset, report.dataset),
        eq(incidents.signal, signal),
        or(isNull(incidents.resolvedAt), gte(incidents.resolvedAt, at)),
        lte(incidents.openedAt, after?.at ?? at),
      ),
    )
    .get();
}

function extend(db: Database, incident: IncidentRow, at: number, findings: Finding[]): IncidentRow {
  const latest = at >= incident.lastSeenAt && { lastSeenAt: at, findings };
  db.update(incidents)
    .set({ openedAt: Math.min(incident.openedAt, at), ...latest })
    .where(eq(incidents.id, incident.id))
    .run();
  return incident;
}

function open(db: Database, arrival: Arrival, signal: Signal, findings: Finding[]): IncidentRow {
  const { report, at, after } = arrival;
  const resolvedAt = isInThePast(arrival) ? after?.at : undefined;
  const status = resolvedAt === undefined ? "open" : "resolved";
  return db
    .insert(incidents)
    .values({ dataset: report.dataset, signal, status, openedAt: at, lastSeenAt: at, resolvedAt, findings })
    .returning()
    .get();
}
