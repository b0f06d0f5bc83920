import type { Batch } from "./batch.ts";
import type { Finding } from "./finding.ts";
import { judgeSchema } from "./schema.ts";
import { type MonitorSettings, monitorOf } from "./settings.ts";

const MONITORS = [["schema", judgeSchema]] as const;

/** What is unusual about a batch, given its history, oldest first. Batches later than it are never looked at. */
export function judgeBatch(history: readonly Batch[], batch: Batch, settings: MonitorSettings): Finding[] {
  return MONITORS.flatMap(([signal, judge]) => {
    const monitor = monitorOf(settings, signal);
    return monitor.action === "off" ? [] : judge(history, batch, monitor);
  });
}
