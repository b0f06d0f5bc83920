// What is normal for a statistic of a column, given its past and how much a batch of this size leaves to chance.

import { around, type Band, hull, isWithin } from "./finding.ts";
import { keepLatest, median, spreadOf } from "./statistics.ts";
import { Streak } from "./streak.ts";

export interface Observation {
  at: number;
  value: number;
  /** Its standard error, were the batch's rows drawn at random. */
  noise: number;
  markedExpected: boolean;
}

export interface Expectation {
  /** The median of the latest normal values. If they wander it reaches to the very latest, so a trend is no jump. */
  usual: Band;
  /** `usual`, widened by what chance and the ordinary moves from batch to batch explain. */
  likely: Band;
}

const NORMAL_KEPT = 21;

/** `unlikely` is in standard deviations. There must be some past. */
export function expectNext(past: readonly Observation[], noise: number, unlikely: number): Expectation {
  const values = past.map(({ value }) => value);
  const centre = median(values);
  const scatter = spreadOf(values.map((value) => value - centre));
  const steps = spreadOf(values.slice(1).map((value, i) => (value - values[i]) / Math.SQRT2));
  // A steady statistic is as far from its neighbour as from any other batch. One that wanders or climbs is nearer.
  const steady = scatter <= 1.25 * steps;
  // A short past may have shown too little of the spread.
  const spread = (steady ? scatter : steps * Math.SQRT2) * (1 + 3 / past.length);
  const usualNoise = median(past.map((observation) => observation.noise));
  const beyondChance = Math.max(0, spread ** 2 - usualNoise ** 2);
  const marginFor = (own: number) => unlikely * Math.sqrt(beyondChance + own ** 2 + usualNoise ** 2 / past.length);

  let normal = past.slice(0, 3);
  const usual = () => {
    const middle = median(normal.slice(steady ? 0 : -7).map(({ value }) => value));
    // What was marked as expected may be a new level or a single event, so both it and the old level are usual.
    const reached = normal.filter(({ markedExpected }, i) => markedExpected || (!steady && i === normal.length - 1));
    return hull(around(middle, 0), ...reached.map(({ value }) => around(value, 0)));
  };
  const streak = new Streak<Observation>();
  for (const observation of past.slice(3)) {
    const { value, markedExpected } = observation;
    const [last, margin] = [normal[normal.length - 1].value, marginFor(observation.noise)];
    if (markedExpected || Math.abs(value - last) <= margin || isWithin(value, widened(usual(), margin))) {
      keepLatest(normal, observation, NORMAL_KEPT);
      streak.end();
    } else normal = streak.add(observation, value > last) ?? normal;
  }
  return { usual: usual(), likely: widened(usual(), marginFor(noise)) };
}

export function widened({ low, high }: Band, margin: number): Band {
  return { low: low - margin, high: high + margin };
}

export interface Share {
  at: number;
  count: number;
  of: number;
  markedExpected: boolean;
}

/** The shares of 1 that a batch of `of` rows may show: those that are likely, or less than `large` from the usual. */
export function expectShare(past: readonly Share[], of: number, unlikely: number, large: number): Band {
  // Anscombe's angle makes a binomial count nearly normal, with one standard error whatever its share.
  const noiseOf = (rows: number) => 1 / Math.sqrt(4 * rows + 2);
  const angleOf = (share: Share) => Math.asin(Math.sqrt((share.count + 3 / 8) / (share.of + 3 / 4)));
  const shareAt = (angle: number) => (Math.sin(clamp(angle, Math.PI / 2)) ** 2 * (of + 3 / 4) - 3 / 8) / of;
  const shares = ({ low, high }: Band) => ({ low: shareAt(low), high: shareAt(high) });

  const angles = past.map((share) => ({
    at: share.at,
    value: angleOf(share),
    noise: noiseOf(share.of),
    markedExpected: share.markedExpected,
  }));
  const { usual, likely } = expectNext(angles, noiseOf(of), unlikely);
  const { low, high } = hull(shares(likely), widened(shares(usual), large));
  return { low: clamp(low, 1), high: clamp(high, 1) };
}

function clamp(value: number, most: number): number {
  return Math.min(Math.max(value, 0), most);
}
