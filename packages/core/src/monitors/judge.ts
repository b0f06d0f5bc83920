import type { Batch } from "./batch.ts";
import { judgeDistributions } from "./distribution.ts";
import type { Band, Finding } from "./finding.ts";
import { judgeFreshness } from "./freshness.ts";
import { COUNTS_READ } from "./history.ts";
import { judgeNullRates } from "./null-rate.ts";
import { judgeSchema } from "./schema.ts";
import { type Monitor, type MonitorSettings, monitorOf, type Signal } from "./settings.ts";
import { judgeVolume, replayVolume } from "./volume.ts";

type Judge = (history: readonly Batch[], batch: Batch, monitor: Monitor) => Finding[];

const OF_COLUMNS: [Signal, Judge][] = [
  ["schema", judgeSchema],
  ["null_rate", judgeNullRates],
  ["distribution", judgeDistributions],
];

export interface Verdict {
  findings: Finding[];
  /** The rows that the batch could have had, if the volume monitor expected anything of it. */
  expectedRows?: Band;
}

/** What is unusual about a batch, given its history, oldest first. Batches later than it are never looked at. */
export function judgeBatch(history: readonly Batch[], batch: Batch, settings: MonitorSettings): Finding[] {
  const volume = monitorOf(settings, "volume");
  const finding = volume.action === "off" ? undefined : judgeVolume(history, batch, volume).finding;
  return [...(finding ? [finding] : []), ...judgeColumns(history, batch, settings)];
}

/** The band of a batch's row count, finding or none, for a chart to draw. */
export function expectedRows(history: readonly Batch[], batch: Batch, settings: MonitorSettings): Band | undefined {
  return judgeVolume(history, batch, monitorOf(settings, "volume")).expected;
}

/**
 * Judges each batch, oldest first, against those before it, in time that grows with their number alone.
 * A batch that ended a silence also gets the freshness finding that stood until it came.
 */
export function replay(batches: readonly Batch[], settings: MonitorSettings): Verdict[] {
  const volume = monitorOf(settings, "volume");
  const volumes = volume.action === "off" ? [] : replayVolume(batches, volume);
  return batches.map((batch, i) => {
    const { finding, expected } = volumes[i] ?? {};
    const history = batches.slice(Math.max(0, i - COUNTS_READ), i);
    const findings = [judgeFreshness(history, batch.at, settings), finding, ...judgeColumns(history, batch, settings)];
    return { findings: findings.filter((each) => each !== undefined), expectedRows: expected };
  });
}

function judgeColumns(history: readonly Batch[], batch: Batch, settings: MonitorSettings): Finding[] {
  return OF_COLUMNS.flatMap(([signal, judge]) => {
    const monitor = monitorOf(settings, signal);
    return monitor.action === "off" || !batch.profile ? [] : judge(history, batch, monitor);
  });
}
