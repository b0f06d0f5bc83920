// Histories for the monitors' tests.

import fc from "fast-check";
import type { Batch, ColumnSummary } from "./batch.ts";
import { judgeBatch } from "./judge.ts";
import type { MonitorSettings } from "./settings.ts";
import { DAY } from "./time.ts";

type Figures = Partial<ColumnSummary>;

/** A Monday, with no common holiday in the nine weeks that follow. */
export const START = Date.parse("2025-02-03T06:00:00Z");

/** Factors within `spread` of 1, the same on every run. */
export function wobbles(count: number, spread: number, seed = 1): number[] {
  const steps = fc.sample(fc.noBias(fc.integer({ min: -1000, max: 1000 })), { seed, numRuns: count });
  return steps.map((step) => 1 + (spread * step) / 1000);
}

/** Each count becomes a batch, `gap` after the one before. */
export function counts(rows: number[], { gap = DAY, start = START } = {}): Batch[] {
  return rows.map((count, i) => ({ at: start + i * gap, rows: Math.round(count), published: true }));
}

export const steady = (batches: number, rows = 1000) => wobbles(batches, 0.05).map((factor) => rows * factor);

/** Each profile becomes a daily batch. A profile maps a column's name to the figures that matter to the test. */
export function profiled(profiles: Record<string, Figures>[], rows = 1000): Batch[] {
  return counts(profiles.map(() => rows)).map((batch, i) => {
    const columns = Object.entries(profiles[i]).map(
      ([name, figures]): ColumnSummary => ({
        name,
        type: "string",
        origin: "contract",
        nulls: 0,
        invalid: 0,
        distinct: rows,
        ...figures,
      }),
    );
    const header = columns.map((column) => column.header ?? column.name);
    return { ...batch, profile: { rows, cleanRows: rows, header, columns, measured: [] } };
  });
}

/** The figures of a normally distributed column. */
export function numbers(mean: number, stddev: number): Figures {
  const [p05, p25, p50, p75, p95] = [-1.645, -0.674, 0, 0.674, 1.645].map((z) => mean + z * stddev);
  return { type: "decimal", mean, stddev, quantiles: { p05, p25, p50, p75, p95 } };
}

export function categories(tally: Record<string, number>): Figures {
  const top = Object.entries(tally).map(([value, count]) => ({ value, count }));
  return { top, distinct: top.length };
}

export const findingsOnLast = (batches: Batch[], settings: MonitorSettings = {}) =>
  judgeBatch(batches.slice(0, -1), batches[batches.length - 1], settings);

/** The places of the batches that have a finding, each judged as a run would judge it. */
export function alarms(batches: Batch[], settings: MonitorSettings = {}): number[] {
  return [...batches.keys()].filter((i) => findingsOnLast(batches.slice(0, i + 1), settings).length > 0);
}
