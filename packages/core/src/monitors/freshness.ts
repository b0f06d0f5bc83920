import { describeSeconds } from "../values/duration.ts";
import type { Batch } from "./batch.ts";
import type { Finding } from "./finding.ts";
import { COUNTS_READ, latest, WARM_UP } from "./history.ts";
import { DAYS_OF_WEEK, leeway, type MonitorSettings, monitorOf, type Sla } from "./settings.ts";
import { median, quantile } from "./statistics.ts";
import { countUntil, DAY, gapsBetween, HOUR, isoDate, MINUTE, WEEK } from "./time.ts";

/** When the next batch had to come, and the clause that says why. */
interface Deadline {
  at: number;
  reason: string;
}

/** A finding if the next batch is overdue at `now`. It observes the seconds since the last one. */
export function judgeFreshness(history: readonly Batch[], now: number, settings: MonitorSettings): Finding | undefined {
  const monitor = monitorOf(settings, "freshness");
  const batches = latest(history, now, COUNTS_READ);
  const last = batches.at(-1)?.at;
  if (monitor.action === "off" || last === undefined) return undefined;

  const deadline = settings.sla ? promised(settings.sla, last) : learnt(batches, last, leeway(monitor));
  if (!deadline || now <= deadline.at) return undefined;
  return {
    signal: "freshness",
    observed: Math.round((now - last) / 1000),
    expected: { low: 0, high: Math.round((deadline.at - last) / 1000) },
    message: `No batch has come for ${describeSeconds((now - last) / 1000)}; ${deadline.reason}.`,
  };
}

function promised(sla: Sla, last: number): Deadline {
  if ("everySeconds" in sla) {
    const period = sla.everySeconds * 1000;
    // A job on a timer never starts on the very second.
    const grace = Math.min(period / 20, 5 * MINUTE);
    return { at: last + period + grace, reason: `one is due every ${describeSeconds(sla.everySeconds)}` };
  }
  const instantOf = wallClock(sla.timeZone);
  for (let date = Math.floor(last / DAY) * DAY - DAY; ; date += DAY) {
    const due = date + sla.readyBy * MINUTE;
    const at = instantOf(due);
    // A load that ran the evening before counts for the morning, and a bare date stands for that day in any zone.
    const delivered = last % DAY === 0 ? last >= date : last >= Math.min(instantOf(date), at - 12 * HOUR);
    if (delivered || !sla.days.includes(DAYS_OF_WEEK[new Date(date).getUTCDay()])) continue;
    const time = new Date(due).toISOString().slice(11, 16);
    return { at, reason: `one was due by ${time} on ${isoDate(date)} (${sla.timeZone})` };
  }
}

/** Gives the instant at which the zone's clocks show a time, which is passed as if it were UTC. */
function wallClock(timeZone: string): (shown: number) => number {
  const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  const offsetAt = (at: number) => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(at)) ?? [];
    return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
  };
  return (shown) => shown - offsetAt(shown - offsetAt(shown));
}

function learnt(batches: readonly Batch[], last: number, leeway: number): Deadline | undefined {
  const span = last - batches[0].at;
  const gaps = gapsBetween(batches).filter((gap) => gap > 0);
  // A few runs in one sitting are someone trying things out, and no rhythm.
  if (gaps.length < WARM_UP - 1 || (span < 3 * DAY && batches.length < COUNTS_READ)) return undefined;

  const recent = gaps.slice(-100);
  const typical = median(recent);
  const usual = Math.max(typical, usualPause(batches, last, span >= WEEK ? WEEK : DAY));
  // For arrivals at random, the last term leaves one gap in some thousands beyond the deadline.
  const slack = Math.max(5 * MINUTE, usual / 4, 12 * (quantile(recent, 0.75) - typical));
  return {
    at: last + usual + slack * leeway,
    reason: `the next usually comes within ${describeSeconds(usual / 1000)}`,
  };
}

/** The pause that began at about this time of the week or day before, so that nights and weekends are expected. */
function usualPause(batches: readonly Batch[], last: number, cycle: number): number {
  const pauses: number[] = [];
  for (let then = last - cycle; then >= batches[0].at && pauses.length < 8; then -= cycle) {
    const from = Math.max(0, countUntil(batches, then) - 1);
    pauses.push(Math.max(0, ...gapsBetween(batches.slice(from, countUntil(batches, then + 45 * MINUTE) + 1))));
  }
  return pauses.length > 0 ? quantile(pauses, 0.6) : 0;
}
