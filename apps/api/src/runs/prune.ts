import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { and, eq, inArray, isNull, lt, ne, notInArray, type SQL } from "drizzle-orm";
import { type Database, writing } from "../database/connection.ts";
import { contracts, datasets, incidentRuns, incidents, runs } from "../database/tables.ts";
import { requireDataset } from "../datasets/contracts.ts";
import { forgetClaims } from "../lineage/from-runs.ts";
import { DAY } from "../time.ts";
import { latestClean } from "../uploads/companions.ts";
import { folderOf, foldersIn } from "../workspace/folder.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { neighbours } from "./batches.ts";

export type Pruning = { dryRun?: boolean } & (
  | { before: number; dataset?: string; filesOnly?: boolean }
  | { forget: string }
);

export interface Pruned {
  runs: number;
  incidents: number;
  files: number;
  bytes: number;
}

/** Other writers wait for no more than this many deletions. */
const AT_ONCE = 500;

/** Rows go before their files, so a prune that is killed leaves only files, which the next one finds. */
export function prune({ db, home }: Workspace, pruning: Pruning, now: number): Pruned {
  const only = "forget" in pruning ? pruning.forget : pruning.dataset;
  const names = only === undefined ? db.select().from(datasets).all() : [requireDataset(db, only)];
  const keepsRows = "filesOnly" in pruning && pruning.filesOnly;
  const pruned = { runs: 0, incidents: 0, files: 0, bytes: 0 };
  const removeFolder = (folder: string) => {
    for (const bytes of sizesIn(folder)) [pruned.files, pruned.bytes] = [pruned.files + 1, pruned.bytes + bytes];
    if (!pruning.dryRun) rmSync(folder, { recursive: true, force: true });
  };
  const kept = new Set(foldersIn(home, "kept"));

  for (const { name } of names) {
    const old = "before" in pruning ? oldRuns(db, name, pruning.before) : undefined;
    const ids = db
      .select({ id: runs.id })
      .from(runs)
      .where(and(eq(runs.dataset, name), old))
      .all()
      .map(({ id }) => id);
    const over = and(
      eq(incidents.dataset, name),
      "before" in pruning ? lt(incidents.resolvedAt, pruning.before) : undefined,
    );
    if (!keepsRows) {
      pruned.runs += ids.length;
      pruned.incidents += db.select({ id: incidents.id }).from(incidents).where(over).all().length;
    }
    if (!keepsRows && !pruning.dryRun) {
      for (let i = 0; i < ids.length; i += AT_ONCE)
        db.delete(runs)
          .where(inArray(runs.id, ids.slice(i, i + AT_ONCE)))
          .run();
      db.delete(incidents).where(over).run();
      if ("forget" in pruning) forget(db, name);
    }
    for (const id of ids) if (kept.delete(id)) removeFolder(folderOf(home, "kept", id));
  }

  if (only === undefined) for (const folder of leftovers(db, home, [...kept], now)) removeFolder(folder);
  return pruned;
}

/** All before the time, but for what is still in use: the last batch, the last clean upload and unresolved incidents. */
function oldRuns(db: Database, dataset: string, before: number): SQL | undefined {
  const unresolved = db
    .select({ run: incidentRuns.run })
    .from(incidentRuns)
    .innerJoin(incidents, eq(incidents.id, incidentRuns.incident))
    .where(and(eq(incidents.dataset, dataset), isNull(incidents.resolvedAt)));
  const last = neighbours(db, dataset, Number.MAX_SAFE_INTEGER).before;
  const clean = latestClean(db, dataset);
  return and(
    lt(runs.at, before),
    notInArray(runs.seq, unresolved),
    last && ne(runs.seq, last.seq),
    clean && ne(runs.id, clean.id),
  );
}

function forget(db: Database, name: string): void {
  writing(db, (db) => {
    db.delete(contracts).where(eq(contracts.dataset, name)).run();
    db.delete(datasets).where(eq(datasets.name, name)).run();
    forgetClaims(db, name);
  });
}

/** What killed processes left. A day's grace spares what a living one is still writing. */
function leftovers(db: Database, home: string, kept: string[], now: number): string[] {
  const orphans = kept.filter((id) => !db.select({ seq: runs.seq }).from(runs).where(eq(runs.id, id)).get());
  return [
    ...orphans.map((id) => folderOf(home, "kept", id)),
    ...foldersIn(home, "incoming").map((name) => folderOf(home, "incoming", name)),
  ].filter((folder) => (statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? now) < now - DAY);
}

function sizesIn(folder: string): number[] {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => statSync(join(parentPath, name)).size);
}
