import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Contract, gateBytes, parseContract, RowgateError } from "@rowgate/core";
import { type Batch, batchOf, historySlices } from "@rowgate/core/monitors";
import { type DayInMemory, scriptedHistory } from "@rowgate/datagen";
import { requireDataset } from "../datasets/contracts.ts";
import { changeIncident } from "../incidents/change.ts";
import { watchFreshness } from "../incidents/freshness.ts";
import { unresolvedIncidents } from "../incidents/track.ts";
import { readSlices } from "../runs/batches.ts";
import { recordRun } from "../runs/record.ts";
import { failureOf } from "../runs/submission.ts";
import { DAY, HOUR, iso, MINUTE } from "../time.ts";
import { makeFolder } from "../workspace/folder.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { demoId } from "./own-runs.ts";
import { DAYS, type Event, type Plot } from "./story.ts";

/** Every batch that is on time has come by this time of day, and the contracts want it within the hour after. */
const ALL_IN = 7 * HOUR;
const LATE = 13 * HOUR;

const RECENT_DAYS = 3;

type Day = DayInMemory & { isRecent?: boolean };

interface Standing {
  contract: Contract;
  /** It is kept in memory, since reading it back for each batch would take as long as gating does. */
  history: Batch[];
}

/** Gates and records a dataset's batches, a day at each step, with the clock set to that day. */
export async function* feed(workspace: Workspace, plot: Plot, now: number): AsyncGenerator<void> {
  const { db } = workspace;
  const contract = parseContract(plot.contract, "contract.yaml");
  const { dataset, owner = null } = contract;
  const standing: Standing = { contract, history: [] };
  const eventOn = (index: number): Event => plot.events[DAYS - 1 - index] ?? {};
  const options = { days: DAYS, end: iso(now).slice(0, 10), rows: plot.rows, seed: dataset };
  const script = (index: number) => ({ dirt: usualDirt(plot, index), ...eventOn(index) });
  // Early in the day, every morning is squeezed into the part of it that has passed, so no batch is in the future.
  const due = Math.floor(plot.due * MINUTE * Math.min(1, (now % DAY) / ALL_IN));

  let index = 0;
  for await (const day of scriptedHistory(plot.scenario ?? contract, options, script)) {
    const { arrival, response, contract: text } = eventOn(index++);
    if (text) standing.contract = parseContract(text, "contract.yaml");
    const midnight = Date.parse(day.date);
    const at = Math.min(now, midnight + (arrival === "late" || arrival === "never" ? LATE + due : due));

    if (arrival === "late" || arrival === "never") watchFreshness(db, requireDataset(db, dataset), at);
    if (arrival === "retried") await check(workspace, standing, { ...day, companions: {} }, at - 20 * MINUTE, 0);
    if (arrival !== "never") await check(workspace, standing, { ...day, isRecent: DAYS - index < RECENT_DAYS }, at);
    if (response) {
      const by = { name: owner, now: at + 2 * HOUR };
      for (const { id } of unresolvedIncidents(db, dataset)) changeIncident(db, id, response, by);
      standing.history = readSlices(db, dataset, historySlices(at));
    }
    yield;
  }
}

/** Multiples of the golden ratio scatter evenly over 0 to 1, and never fall into a weekly pattern. */
function usualDirt({ dirtyDays, due }: Plot, index: number): number {
  const luck = ((index + due) * 0.618034) % 1;
  return luck < dirtyDays ? 0.08 + (0.25 * luck) / dirtyDays : 0;
}

async function check(workspace: Workspace, { contract, history }: Standing, day: Day, at: number, attempt = 1) {
  const { dataset } = contract;
  const id = demoId(dataset, day.date, attempt);
  const source = `${dataset}-${day.date}.${day.format}`;
  const recording = { now: at, trusted: true, history };
  const started = Date.now();
  const options = { contract, name: source, with: day.companions, at: iso(at), history: async () => history };
  const run = await gateBytes(day.batch, options).catch((error) => {
    if (!(error instanceof RowgateError)) throw error;
    const outcome = { ...failureOf({ dataset, source, at: iso(at) }, error, started), id };
    recordRun(workspace, { outcome, contract }, recording);
  });
  if (!run) return;

  const { report } = run;
  const quarantine = report.rows.quarantined > 0 ? join(makeFolder(workspace.home, "incoming", ""), id) : undefined;
  if (quarantine) writeFileSync(quarantine, run.quarantine);
  // The latest batches keep their clean rows, as uploads do, for a dataset's coverage to be measured on.
  const folder =
    day.isRecent && report.status !== "blocked" ? makeFolder(workspace.home, "incoming", `${id}-clean`) : undefined;
  const clean = folder && join(folder, `clean.${day.format}`);
  if (clean) writeFileSync(clean, run.clean);
  recordRun(workspace, { outcome: { ...report, id }, contract, quarantine, clean }, recording);
  if (folder) rmSync(folder, { recursive: true });
  if (quarantine) rmSync(quarantine);
  history.push(batchOf(report));
}
