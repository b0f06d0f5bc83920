import type { Batch } from "./batch.ts";
import { countUntil, DAY } from "./time.ts";

/** The monitors that learn stay silent until they have seen this many batches. */
export const WARM_UP = 7;
/** Eight weeks of daily batches. */
export const PROFILES_READ = 56;
/** Eight weeks of hourly batches, or nearly four years of daily ones. */
export const COUNTS_READ = 1400;
/** The weeks around this date last year, which the latest counts miss when batches are frequent. */
const LAST_YEAR = { ago: 357 * DAY, limit: 700 };

/** The latest `limit` batches whose `at` is `until` or earlier. */
export interface Slice {
  until: number;
  limit: number;
  /** Whether they need their `profile`. */
  profiles: boolean;
  publishedOnly: boolean;
}

/**
 * All that is read of a dataset's past to judge a batch at `at`, however long that past is.
 *
 * A history is the union of these slices, each run once, oldest first. It leaves out repairs, superseded runs,
 * and the run being judged along with any that it supersedes. Freshness reads the first slice alone.
 */
export function historySlices(at: number): Slice[] {
  return [
    { until: at, limit: COUNTS_READ, profiles: false, publishedOnly: false },
    { until: at - LAST_YEAR.ago, limit: LAST_YEAR.limit, profiles: false, publishedOnly: false },
    { until: at, limit: PROFILES_READ, profiles: true, publishedOnly: false },
    // For `vs_average` and a blocking schema monitor, which a long streak of blocked runs must not blind.
    { until: at, limit: PROFILES_READ, profiles: true, publishedOnly: true },
  ];
}

/** The latest `limit` of the batches that came at or before `until`. */
export function latest(history: readonly Batch[], until: number, limit: number): Batch[] {
  const end = countUntil(history, until);
  return history.slice(Math.max(0, end - limit), end);
}

/** The first two slices. */
export function countsRead(history: readonly Batch[], at: number): Batch[] {
  return [...new Set([...latest(history, at - LAST_YEAR.ago, LAST_YEAR.limit), ...latest(history, at, COUNTS_READ)])];
}
