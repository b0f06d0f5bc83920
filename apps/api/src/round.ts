import { setImmediate } from "node:timers/promises";
import { type Delivery, sendOutbox } from "./alerts/outbox.ts";
import { datasets } from "./database/tables.ts";
import { watchFreshness } from "./incidents/freshness.ts";
import { sweepIncoming } from "./workspace/folder.ts";
import type { Workspace } from "./workspace/workspace.ts";

export interface Round extends Delivery {
  datasets: number;
  late: { dataset: string; incident: number; message: string }[];
}

/** What no run can start: it sweeps up, judges each dataset's silence, and sends what waits in the outbox. */
export async function makeRound(workspace: Workspace, clock: () => number = Date.now): Promise<Round> {
  sweepIncoming(workspace.home);
  const all = workspace.db.select().from(datasets).all();
  const late: Round["late"] = [];
  for (const dataset of all) {
    const incident = watchFreshness(workspace.db, dataset, clock());
    if (incident) late.push({ dataset: dataset.name, incident: incident.id, message: incident.findings[0].message });
    // A server answers requests in between.
    await setImmediate();
  }
  return { datasets: all.length, late, ...(await sendOutbox(workspace, clock)) };
}
