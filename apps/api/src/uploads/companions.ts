import { type Contract, code, tablesOf } from "@rowgate/core";
import { and, eq, isNotNull } from "drizzle-orm";
import type { Database } from "../database/connection.ts";
import { runs } from "../database/tables.ts";
import { companionsOf } from "../datasets/companions.ts";
import { Rejection } from "../rejection.ts";
import { NEWEST_FIRST } from "../runs/batches.ts";
import { requireKept } from "../runs/kept-files.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The file of each table that a contract refers to: the latest clean upload of a dataset, and nothing else. */
export function companionFiles({ db, home }: Workspace, contract: Contract): Record<string, string> {
  const datasets = companionsOf(contract);
  const files = tablesOf(contract).map((table) => {
    const dataset = datasets.get(table) ?? table;
    const run = latestClean(db, dataset);
    if (run?.cleanFile) return [table, requireKept(home, run.id, run.cleanFile)];
    throw new Rejection(409, {
      field: `with.${table}`,
      message: `the contract reads the dataset ${code(dataset)}, which has no clean upload`,
      hint: `Upload a batch of ${code(dataset)} first.`,
    });
  });
  return Object.fromEntries(files);
}

export function latestClean(db: Database, dataset: string) {
  return db
    .select({ id: runs.id, cleanFile: runs.cleanFile })
    .from(runs)
    .where(and(eq(runs.dataset, dataset), isNotNull(runs.cleanFile), eq(runs.repair, false)))
    .orderBy(...NEWEST_FIRST)
    .limit(1)
    .get();
}
