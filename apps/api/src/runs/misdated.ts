// A run whose `at` has a mistyped year would come after every real one, and so stay its dataset's latest.

import { and, eq, gt, isNull, sql } from "drizzle-orm";
import type { Database } from "../database/connection.ts";
import { incidents, runs } from "../database/tables.ts";
import { resolveIncident, unresolvedIncidents } from "../incidents/track.ts";
import { DAY } from "../time.ts";
import { type Neighbour, neighbours } from "./batches.ts";
import type { BatchName } from "./submission.ts";

/** A batch may well be dated by the day or the week that it is for. */
const FARTHEST_AHEAD = 7 * DAY;

export const isMisdated = sql`(${runs.supersededBy} is not null and ${runs.at} > ${runs.recordedAt} + ${FARTHEST_AHEAD})`;

/** A batch of the present supersedes the runs that are dated far after it, and undoes what they did to incidents. */
export function supersedeMisdated(db: Database, { dataset, at }: BatchName, id: string, now: number): Neighbour[] {
  const horizon = now + FARTHEST_AHEAD;
  if (at > horizon) return [];
  const misdated = db
    .update(runs)
    .set({ counts: false, supersededBy: id })
    .where(and(eq(runs.dataset, dataset), gt(runs.at, horizon), isNull(runs.supersededBy)))
    .returning({ seq: runs.seq, at: runs.at })
    .all();
  if (misdated.length === 0) return [];
  const last = neighbours(db, dataset, horizon).before?.at ?? 0;
  for (const { id, openedAt, lastSeenAt } of unresolvedIncidents(db, dataset)) {
    if (openedAt > horizon) resolveIncident(db, id, lastSeenAt);
    else if (lastSeenAt > horizon)
      db.update(incidents)
        .set({ lastSeenAt: Math.max(openedAt, last) })
        .where(eq(incidents.id, id))
        .run();
  }
  return misdated;
}
