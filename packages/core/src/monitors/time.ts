export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;

export function isoDate(at: number): string {
  return new Date(at).toISOString().slice(0, 10);
}

/** The time from each batch to the next. */
export function gapsBetween(batches: readonly { at: number }[]): number[] {
  return batches.slice(1).map(({ at }, i) => at - batches[i].at);
}

/** How many of the batches, which are in order of time, came at or before `at`. */
export function countUntil(batches: readonly { at: number }[], at: number): number {
  let [low, high] = [0, batches.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (batches[middle].at <= at) low = middle + 1;
    else high = middle;
  }
  return low;
}
