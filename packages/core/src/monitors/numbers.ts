import type { ColumnProfile } from "../report/schema.ts";
import { code } from "../wording.ts";
import type { Margins, Shift, Sighting } from "./columns.ts";
import { type Band, describeBand, figure, hull, isWithin } from "./finding.ts";
import { WARM_UP } from "./history.ts";
import { expectNext, type Observation, widened } from "./series.ts";
import { median } from "./statistics.ts";

interface Sample extends NonNullable<ColumnProfile["quantiles"]> {
  at: number;
  size: number;
  mean: number;
  stddev: number;
  markedExpected: boolean;
}

type Test = (past: Sample[], now: Sample, margins: Margins) => { observed: number; expected: Band } | undefined;

/** Fewer values than this say little of their distribution. */
const FEWEST_VALUES = 20;
/** In standard deviations of the column's values. */
const LARGE_SHIFT = 0.25;
const LARGE_STRETCH = Math.log(2);

/** The first of the column's mean, median and spread that has shifted. */
export function judgeNumbers(sightings: Sighting[], sighting: Sighting, margins: Margins): Shift | undefined {
  const [past, [now]] = [sightings.flatMap(sampleOf), sampleOf(sighting)];
  if (!now || past.length < WARM_UP || labelsItsBatch(past)) return undefined;
  for (const [name, test] of Object.entries(TESTS)) {
    const result = test(past, now, margins);
    if (!result || isWithin(result.observed, result.expected)) continue;
    const { observed, expected } = result;
    const message = `The ${name} of ${code(sighting.column.name)} is ${figure(observed)}; ${describeBand(expected, figure)}.`;
    return { observed, expected, message };
  }
  return undefined;
}

const TESTS: Record<string, Test> = {
  // A wild value raises its own batch's noise as much as its mean, so it takes many rows to move this.
  mean(past, now, { unlikely, leeway }) {
    const stddev = recent(past, "stddev");
    const noise = (sample: Sample) => Math.max(sample.stddev, stddev) / Math.sqrt(sample.size);
    const bandFor = (sample: Sample) => {
      const { usual, likely } = expectNext(observe(past, "mean", noise), noise(sample), unlikely);
      // The mean of a constant still varies in its last digits.
      return hull(likely, widened(usual, Math.max(LARGE_SHIFT * leeway * stddev, Math.abs(usual.high) * 1e-9)));
    };
    // A change of unit stretches its own batch's band, so the one that is shown is for the usual spread.
    return isWithin(now.mean, bandFor(now)) ? undefined : { observed: now.mean, expected: bandFor({ ...now, stddev }) };
  },

  // Sees a change of unit under a tail so long that it hides the mean's.
  median(past, now, { unlikely }) {
    const quartiles = { low: recent(past, "p25"), high: recent(past, "p75") };
    const noise = ({ size }: Sample) => (quartiles.high - quartiles.low) / Math.sqrt(size);
    const { likely } = expectNext(observe(past, "p50", noise), noise(now), unlikely);
    // The median of a few distinct values leaps between them by chance, so the middle halves must not even meet.
    const expected = hull(likely, quartiles);
    const apart = now.p25 > quartiles.high || now.p75 < quartiles.low;
    return apart ? { observed: now.p50, expected } : undefined;
  },

  "standard deviation"(past, now, margins) {
    // One outlier moves the deviation and not the range of the middle 90%, so both must agree.
    const range = ({ p05, p95 }: Sample) => p95 - p05;
    const [ranges, expected] = [range, ({ stddev }: Sample) => stddev].map((of) => expectWidth(past, now, of, margins));
    return ranges && expected && !isWithin(range(now), ranges) ? { observed: now.stddev, expected } : undefined;
  },
};

function expectWidth(past: Sample[], now: Sample, widthOf: (sample: Sample) => number, margins: Margins) {
  const typical = median(past.map(widthOf));
  if (typical === 0) return undefined;
  // As for a tail as long as the exponential distribution's. A longer one shows in the past's own spread.
  const noise = ({ size }: Sample) => Math.sqrt(2 / size);
  const logs = past.map((sample) => observation(sample, Math.log(widthOf(sample) || typical / 1000), noise(sample)));
  const { usual, likely } = expectNext(logs, noise(now), margins.unlikely);
  const { low, high } = hull(likely, widened(usual, LARGE_STRETCH * margins.leeway));
  return { low: low <= Math.log(typical / 1000) ? 0 : Math.exp(low), high: Math.exp(high) };
}

function sampleOf({ at, values, markedExpected, column: { mean, stddev, quantiles } }: Sighting): Sample[] {
  if (values < FEWEST_VALUES || mean === undefined || stddev === undefined || !quantiles) return [];
  return [{ at, size: values, mean, stddev, ...quantiles, markedExpected }];
}

/** One value throughout each batch, and another in the next, such as the number of a load. */
function labelsItsBatch(past: Sample[]): boolean {
  return past.every(({ p05, p95 }) => p05 === p95) && new Set(past.map(({ p50 }) => p50)).size > 2;
}

function recent(past: Sample[], statistic: "stddev" | "p25" | "p75"): number {
  return median(past.slice(-15).map((sample) => sample[statistic]));
}

function observe(past: Sample[], statistic: "mean" | "p50", noise: (sample: Sample) => number): Observation[] {
  return past.map((sample) => observation(sample, sample[statistic], noise(sample)));
}

function observation({ at, markedExpected }: Sample, value: number, noise: number): Observation {
  return { at, value, noise, markedExpected };
}
