// Everything here is in log rows, where growth and the shape of the week are sums and an error is a ratio.

import type { Cadence } from "./cadence.ts";
import { around, type Band, hull, isWithin } from "./finding.ts";
import { WARM_UP } from "./history.ts";
import { isCommonHoliday, isYearEnd } from "./holidays.ts";
import type { Precedents } from "./precedents.ts";
import { keepLatest, spreadOf, trimmedMean } from "./statistics.ts";
import { Streak } from "./streak.ts";
import { DAY, WEEK } from "./time.ts";
import { WeekShape } from "./week.ts";

export interface Count {
  at: number;
  rows: number;
  markedExpected: boolean;
}

/** A change must be both unlikely, in standard deviations, and large. */
const UNLIKELY = 4;
/** Real counts dip further than they leap, so a rise needs less to stand out. */
const UNLIKELY_RISE = 3;
const LARGE_DROP = -Math.log(0.7);
const LARGE_RISE = Math.log(1.7);

const LEVEL_BATCHES = 7;
const SPREAD_BATCHES = 56;
const ALARMS_IN_SPREAD = 2;
/** With fewer samples than this, a slot's median may be one odd batch. */
const SETTLED = 3;
/** How closely a batch must repeat a precedent. */
const ALIKE = 0.25;
const YEAR_END_DIP = Math.log(0.55);

/** Half a row keeps an empty batch finite. */
const logOf = (rows: number) => Math.log(rows + 0.5);

/** Forecasts each count from those before it: a level, plus the shape of the week. */
export class VolumeBaseline {
  private readonly week: WeekShape;
  private readonly streak = new Streak<Count>();
  private readonly errors: number[] = [];
  /** The errors on the first batch of each slot, which say more about the week's shape than about noise. */
  private readonly firstErrors: number[] = [];
  /** The latest normal batches, none of them empty. */
  private normal: Count[] = [];
  /** Those of the level before this one, to which a long outage or a promotion may yet return. */
  private former?: { normal: Count[]; until: number };
  private seen = 0;
  private lastRowsAt = -Infinity;
  private emptySinceRows = false;
  private emptyBetweenRows = false;

  constructor(
    cadence: Cadence,
    private readonly precedents: Precedents,
    private readonly leeway: number,
  ) {
    this.week = new WeekShape(cadence);
  }

  /** The rows that a batch at this time may have. Nothing is expected of the first seven. */
  expect(at: number): Band | undefined {
    if (this.seen < WARM_UP || this.normal.length === 0) return undefined;
    const level = this.levelOf(this.normal);
    const bands = [this.usualBand(at, this.normal), ...this.excuses(at, level)];
    if (this.former && at <= this.former.until) bands.push(this.usualBand(at, this.former.normal));
    const { low, high } = hull(...bands);
    const fewest = this.mayBeEmpty(at, level) ? 0 : 1;
    return { low: Math.max(fewest, Math.ceil(Math.exp(low) - 0.5)), high: Math.floor(Math.exp(high) - 0.5) };
  }

  learn(count: Count): void {
    const { at, rows } = count;
    this.seen++;
    if (rows > 0) {
      this.emptyBetweenRows ||= this.emptySinceRows;
      this.lastRowsAt = at;
    }
    this.emptySinceRows = rows === 0;
    if (this.normal.length === 0) {
      if (rows === 0) return;
      this.normal = [count];
      this.week.learn(at, 0);
      return;
    }

    const height = logOf(rows) - this.levelOf(this.normal);
    const error = height - this.week.offsetAt(at);
    const samples = this.week.samplesAt(at);
    // Every band holds the small errors, so most of a long history is learnt without working one out.
    const large = !isWithin(error / this.leeway, { low: -LARGE_DROP, high: LARGE_RISE });
    const alarming = large && this.seen > WARM_UP && !isWithin(logOf(rows), this.usualBand(at, this.normal));
    const habitual = alarming && this.precedents.habits(at).length > 0;
    this.precedents.note(at, { error, height, alarming });

    // Alarms stay out of the level and the week. They still feed the spread, or a noisy dataset would never settle.
    // Only the first of a streak do, or a long outage would widen the band until it fitted.
    const lasting = alarming && this.streak.length >= ALARMS_IN_SPREAD;
    if (rows > 0 && !lasting) keepLatest(samples > 0 ? this.errors : this.firstErrors, error, SPREAD_BATCHES);
    const sourceIsAlive = at - this.lastRowsAt < 5 * DAY;
    if (!alarming || samples === 0 || (habitual && sourceIsAlive)) this.week.learn(at, height);
    if (rows === 0) return;
    if (alarming) this.considerNewLevel(count, error > 0);
    else {
      keepLatest(this.normal, count, LEVEL_BATCHES);
      this.streak.end();
    }
  }

  private considerNewLevel(count: Count, above: boolean): void {
    const { former, normal } = this;
    const gap = count.at - normal[normal.length - 1].at;
    if (former && count.at <= former.until && isWithin(logOf(count.rows), this.usualBand(count.at, former.normal))) {
      // One batch cannot tell a return from an incident that lands on the old level, so both levels stand for now.
      this.former = { normal, until: Math.max(former.until, count.at + 4 * gap) };
      this.normal = [...former.normal.slice(1 - LEVEL_BATCHES), count];
      this.streak.end();
      return;
    }
    const adopted = count.markedExpected ? [count] : this.streak.add(count, above);
    if (!adopted) return;
    this.former = { normal, until: count.at + Math.max(2 * WEEK, 2 * gap) };
    this.normal = adopted;
    this.streak.end();
  }

  private levelOf(counts: readonly Count[]): number {
    return trimmedMean(counts.map(({ at, rows }) => logOf(rows) - this.week.offsetAt(at)));
  }

  private usualBand(at: number, normal: readonly Count[]): Band {
    const level = this.levelOf(normal);
    const samples = this.week.samplesAt(at);
    const spread = this.spread(samples);
    // Quiet spells last: a drop is measured mostly from the latest normal batch, if that was already low.
    const lull = 0.75 * Math.min(0, this.levelOf(normal.slice(-1)) - level);
    const bandAt = (offset: number): Band => {
      const forecast = level + offset;
      // The square root of a Poisson count has a standard deviation of a half, at any size.
      const root = around(Math.exp(forecast / 2), (UNLIKELY / 2) * this.leeway);
      return {
        low: Math.min(
          forecast + lull - this.leeway * Math.max(UNLIKELY * spread, LARGE_DROP),
          2 * Math.log(Math.max(0, root.low)),
        ),
        high: Math.max(forecast + this.leeway * Math.max(UNLIKELY_RISE * spread, LARGE_RISE), 2 * Math.log(root.high)),
      };
    };
    const band = bandAt(this.week.offsetAt(at));
    return samples < SETTLED ? hull(band, bandAt(this.week.ordinaryAt(at))) : band;
  }

  private spread(samples: number): number {
    const { errors, firstErrors } = this;
    if (samples === 0) return Math.max(spreadOf(firstErrors), spreadOf(errors));
    return spreadOf(errors.length < WARM_UP ? [...firstErrors, ...errors] : errors);
  }

  private excuses(at: number, level: number): Band[] {
    const heights = [...this.precedents.dipsLastYear(at), ...this.precedents.habits(at)];
    // A holiday looks like the week's quietest day.
    if (isCommonHoliday(at)) heights.push(this.week.quietestAt(at));
    const bands = heights.map((height) => around(level + height, ALIKE));
    if (isYearEnd(at)) bands.push(around(this.usualBand(at, this.normal).low + YEAR_END_DIP, 0));
    return bands;
  }

  /** Only where empty batches are routine: on a day off, or from a source of a few rows that has paused before. */
  private mayBeEmpty(at: number, level: number): boolean {
    if (at - this.lastRowsAt >= 5 * DAY) return false;
    const offset = isCommonHoliday(at) ? this.week.quietestAt(at) : this.week.offsetAt(at);
    const least = Math.exp(level + Math.min(offset, ...this.precedents.habits(at)));
    return least < 1 || (least < 8 && this.emptyBetweenRows);
  }
}
