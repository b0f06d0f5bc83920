// A demo's runs are known by their ids, so even a demo that was killed half-way is never taken for real history.

import { desc, eq, sql } from "drizzle-orm";
import type { Database } from "../database/connection.ts";
import { runs } from "../database/tables.ts";

export function demoId(dataset: string, date: string, attempt: number): string {
  return `demo-${dataset}-${date}-${attempt}`;
}

export const IS_DEMO_RUN = sql`${runs.id} glob 'demo-' || ${runs.dataset} || '-????-??-??-?'`.mapWith(Boolean);

/** Whether a dataset's latest run is the demo's. */
export function isDemoDataset(db: Database, dataset: string): boolean {
  const latest = db.select({ isDemo: IS_DEMO_RUN }).from(runs).where(eq(runs.dataset, dataset));
  return latest.orderBy(desc(runs.at)).limit(1).get()?.isDemo ?? false;
}
