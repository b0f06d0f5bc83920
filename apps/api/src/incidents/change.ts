import { eq, inArray } from "drizzle-orm";
import { type Database, writing } from "../database/connection.ts";
import { incidentRuns, incidents, runs } from "../database/tables.ts";
import { Rejection } from "../rejection.ts";
import type { IncidentChange } from "./schema.ts";
import type { IncidentRow } from "./track.ts";

/** Acknowledges, resolves or excuses an incident. Resolving one that was marked as expected takes that lesson back. */
export function changeIncident(
  db: Database,
  id: number,
  change: IncidentChange,
  by: { name: string | null; now: number },
) {
  writing(db, (db) => {
    const incident = db.select().from(incidents).where(eq(incidents.id, id)).get();
    if (!incident) throw new Rejection(404, { message: `there is no incident ${id}` });
    const staysOpen = change.status === "acknowledged";
    if (staysOpen && incident.resolvedAt !== null)
      throw new Rejection(409, { field: "status", message: `incident ${id} is over, and so cannot be acknowledged` });

    const resolvedAt = staysOpen ? null : (incident.resolvedAt ?? Math.max(by.now, incident.lastSeenAt));
    db.update(incidents)
      .set({ ...change, resolvedAt, changedBy: by.name })
      .where(eq(incidents.id, id))
      .run();
    if (change.status === "expected" || incident.status === "expected")
      teach(db, incident, change.status === "expected");
  });
}

function teach(db: Database, { id, signal }: IncidentRow, isExpected: boolean): void {
  const itsRuns = db.select({ run: incidentRuns.run }).from(incidentRuns).where(eq(incidentRuns.incident, id));
  for (const run of db
    .select({ seq: runs.seq, expected: runs.expected })
    .from(runs)
    .where(inArray(runs.seq, itsRuns))
    .all()) {
    const expected = [...(run.expected ?? []).filter((other) => other !== signal), ...(isExpected ? [signal] : [])];
    db.update(runs)
      .set({ expected: expected.length > 0 ? expected : null })
      .where(eq(runs.seq, run.seq))
      .run();
  }
}
