import { schemaChanges } from "@rowgate/core/monitors";
import { and, asc, eq, gt, type SQL, sql } from "drizzle-orm";
import type { Database } from "../database/connection.ts";
import { runDetails, runs } from "../database/tables.ts";
import { isBatchOf, NEWEST_FIRST, type Neighbour } from "../runs/batches.ts";

/**
 * Notes how the columns changed at each place where a batch came or went. A batch that arrives late also
 * changes what the one after it differs from, so the timeline is the same in whatever order batches arrive.
 */
export function traceSchema(db: Database, dataset: string, places: Neighbour[]): void {
  const read = (side: SQL, order: SQL[], limit: number) =>
    db
      .select({ seq: runs.seq, profile: runDetails.profile })
      .from(runs)
      .innerJoin(runDetails, eq(runDetails.run, runs.seq))
      .where(and(isBatchOf(dataset), gt(runs.columns, 0), side))
      .orderBy(...order)
      .limit(limit)
      .all();

  for (const { at, seq } of places) {
    let before = read(sql`(${runs.at}, ${runs.seq}) < (${at}, ${seq})`, NEWEST_FIRST, 1).at(0);
    for (const batch of read(sql`(${runs.at}, ${runs.seq}) >= (${at}, ${seq})`, [asc(runs.at), asc(runs.seq)], 2)) {
      const changes = before?.profile && batch.profile ? schemaChanges(before.profile, batch.profile) : [];
      db.update(runs)
        .set({ schemaChanges: changes.length > 0 ? changes : null })
        .where(eq(runs.seq, batch.seq))
        .run();
      before = batch;
    }
  }
}
