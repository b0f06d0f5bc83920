import { historySlices, judgeFreshness } from "@rowgate/core/monitors";
import { and, eq } from "drizzle-orm";
import { announceIncident } from "../alerts/announce.ts";
import { type Database, writing } from "../database/connection.ts";
import { incidents } from "../database/tables.ts";
import type { DatasetRow } from "../datasets/contracts.ts";
import { readSlices } from "../runs/batches.ts";
import { type IncidentRow, resolveIncident, unresolvedIncidents } from "./track.ts";

/** Opens, updates or resolves the incident of a dataset's silence. Returns it while the dataset is late. */
export function watchFreshness(db: Database, dataset: DatasetRow, now: number): IncidentRow | undefined {
  const judge = (db: Database) => {
    const history = readSlices(db, dataset.name, historySlices(now).slice(0, 1));
    const ongoing = unresolvedIncidents(db, dataset.name).find(({ signal }) => signal === "freshness");
    return { last: history.at(-1), ongoing, finding: judgeFreshness(history, now, dataset.settings) };
  };
  // Most datasets are on time, and need no lock.
  const glance = judge(db);
  if (!glance.finding && !glance.ongoing) return undefined;

  return writing(db, (db) => {
    const { last, ongoing, finding } = judge(db);
    if (!finding || !last) {
      if (ongoing) resolveIncident(db, ongoing.id, now);
      return undefined;
    }
    const seen = { lastSeenAt: now, findings: [finding] };
    if (ongoing) return db.update(incidents).set(seen).where(eq(incidents.id, ongoing.id)).returning().get();

    // It opens at the deadline that was missed, so a silence that someone has closed is known again.
    const opening = { dataset: dataset.name, signal: finding.signal, openedAt: last.at + finding.expected.high * 1000 };
    const same = and(
      eq(incidents.dataset, opening.dataset),
      eq(incidents.signal, opening.signal),
      eq(incidents.openedAt, opening.openedAt),
    );
    if (db.select({ id: incidents.id }).from(incidents).where(same).get()) return undefined;
    const incident = db
      .insert(incidents)
      .values({ ...opening, ...seen, status: "open" })
      .returning()
      .get();
    announceIncident(db, incident);
    return incident;
  });
}
