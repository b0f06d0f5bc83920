import { setImmediate } from "node:timers/promises";
import { code, counted, parseContract, RowgateError } from "@rowgate/core";
import { count, not, sum } from "drizzle-orm";
import { incidents, runs } from "../database/tables.ts";
import { findDataset } from "../datasets/contracts.ts";
import { receiveEvent } from "../lineage/openlineage.ts";
import { prune } from "../runs/prune.ts";
import { iso } from "../time.ts";
import type { Environment } from "../workspace/folder.ts";
import { openWorkspace, type Workspace } from "../workspace/workspace.ts";
import { feed } from "./feed.ts";
import { IS_DEMO_RUN, isDemoDataset } from "./own-runs.ts";
import { DAYS, JOBS, STORY } from "./story.ts";

export interface Demo {
  days: number;
  datasets: string[];
  runs: number;
  rows: number;
  incidents: number;
}

export interface DemoOptions {
  now: number;
  signal?: AbortSignal;
  onDay?: (day: number, of: number) => void;
}

const DATASETS = STORY.map(({ contract }) => parseContract(contract, "contract.yaml").dataset);

/** Of all the settings it takes only the folder, so that nothing is read from or sent to another machine. */
export function openDemo({ ROWGATE_HOME }: Environment): Workspace {
  const workspace = openWorkspace({ ROWGATE_HOME: ROWGATE_HOME || ".rowgate-demo" });
  // Its runs can be made again, so none waits for the disk.
  workspace.db.run("pragma synchronous = normal");
  return workspace;
}

/** Fills a workspace with a history that ends now, in place of an earlier demo's. */
export async function makeDemo(workspace: Workspace, { now, signal, onDay }: DemoOptions): Promise<Demo> {
  const { db } = workspace;
  refuseRealHistory(workspace);
  for (const forget of earlierDatasets(workspace)) prune(workspace, { forget }, now);

  const feeds = STORY.map((plot) => feed(workspace, plot, now));
  for (let day = 1; day <= DAYS; day++) {
    for (const dataset of feeds) await dataset.next();
    onDay?.(day, DAYS);
    await setImmediate(undefined, { signal });
  }
  for (const job of JOBS) receiveEvent(db, { ...job, eventTime: iso(now) });
  return readDemo(workspace);
}

export function readDemo({ db }: Workspace): Demo {
  const [made] = db
    .select({ runs: count(), rows: sum(runs.received).mapWith(Number) })
    .from(runs)
    .all();
  const [found] = db.select({ incidents: count() }).from(incidents).all();
  return { days: DAYS, datasets: DATASETS, ...made, ...found };
}

function earlierDatasets({ db }: Workspace): string[] {
  return DATASETS.filter((name) => findDataset(db, name));
}

/** In words, what a user has kept in the workspace, if anything. */
export function realHistoryOf(workspace: Workspace): string | undefined {
  const { db } = workspace;
  const [real] = db.select({ runs: count() }).from(runs).where(not(IS_DEMO_RUN)).all();
  const taken = earlierDatasets(workspace).find((name) => !isDemoDataset(db, name));
  return real.runs > 0 ? counted(real.runs, "real run") : taken && `a real dataset ${code(taken)}`;
}

function refuseRealHistory(workspace: Workspace): void {
  const what = realHistoryOf(workspace);
  if (!what) return;
  throw new RowgateError({
    message: `the workspace ${workspace.home} has ${what}, which the demo would be mixed with`,
    hint: "Set ROWGATE_HOME to a new folder for the demo, or to this one for `rowgate serve` to show it as it is.",
  });
}
