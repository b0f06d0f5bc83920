// The `sla` and `monitors` keys.

import * as z from "zod/mini";
import {
  DAYS_OF_WEEK,
  MONITOR_ACTIONS,
  type Monitor,
  type MonitorSettings,
  SENSITIVITIES,
  SIGNALS,
  type Signal,
  type Sla,
} from "../monitors/settings.ts";
import { RowgateError } from "../problem.ts";
import * as decimal from "../values/decimal.ts";
import { code, quote } from "../wording.ts";
import { readSeconds } from "./amounts.ts";
import { about, listOf, name, names, text } from "./options.ts";
import { Section } from "./section.ts";

export const SLA_KEYS = {
  ready_by: about('The time of day by which a batch must have come, such as `"07:00"`.', text),
  time_zone: about("The zone of `ready_by`, such as `Asia/Kolkata`. The default is `UTC`.", name),
  days: about(
    "The days on which `ready_by` holds, such as `[mon, tue, wed, thu, fri]`. The default is all.",
    listOf(z.enum(DAYS_OF_WEEK)).check(z.minLength(1, "cannot be empty")),
  ),
  every: about("Instead of `ready_by`: the longest wait between batches, such as `1h`.", text),
};

export const MONITOR_KEYS = {
  action: about("What a finding does. The default is `show`, which leaves the status alone.", z.enum(MONITOR_ACTIONS)),
  sensitivity: about("How small a change it finds. The default is `normal`.", z.enum(SENSITIVITIES)),
  ignore: about("Columns that it leaves alone.", names),
};

const SIGNAL_KEYS = Object.fromEntries(SIGNALS.map((signal) => [signal, MONITOR_KEYS.action]));

export function readMonitoring(top: Section): MonitorSettings {
  const sla = top.section("sla", SLA_KEYS, 'sla: { ready_by: "07:00" }');
  const monitors = top.section("monitors", SIGNAL_KEYS, "monitors: { volume: block }");
  return {
    sla: sla && readSla(sla),
    monitors: monitors && Object.fromEntries(SIGNALS.map((signal) => [signal, readMonitor(monitors, signal)])),
  };
}

function readMonitor(monitors: Section<typeof SIGNAL_KEYS>, signal: Signal): Partial<Monitor> {
  const node = monitors.node(signal);
  if (node?.kind !== "map") return { action: monitors.get(signal) };
  const monitor = new Section(node, MONITOR_KEYS, monitors.problems);
  if (monitor.has("ignore") && (signal === "volume" || signal === "freshness"))
    monitor.refuse("ignore", `${code(signal)} watches no column`, "Remove `ignore`.");
  // A name need not be one of the contract's, since extra columns are watched too.
  const ignore = monitor.get("ignore")?.map((column) => column.normalize());
  return { action: monitor.get("action"), sensitivity: monitor.get("sensitivity"), ignore };
}

function readSla(sla: Section<typeof SLA_KEYS>): Sla | undefined {
  if (sla.mentions("every")) {
    for (const key of ["ready_by", "time_zone", "days"].filter((key) => sla.has(key)))
      sla.refuse(key, `${code(key)} cannot go with \`every\``, "Promise either a time of day or a longest wait.");
    const everySeconds = sla.parse("every", readPeriod);
    return everySeconds === undefined ? undefined : { everySeconds };
  }
  sla.require("ready_by", 'Promise a time of day, as in `ready_by: "07:00"`, or a longest wait, as in `every: 1h`.');
  const readyBy = sla.parse("ready_by", readTimeOfDay);
  const [timeZone = "UTC", days = DAYS_OF_WEEK] = [sla.parse("time_zone", readTimeZone), sla.get("days")];
  return readyBy === undefined ? undefined : { readyBy, timeZone, days };
}

function readPeriod(source: string): number {
  const seconds = decimal.toNumber(readSeconds(source));
  if (seconds > 0) return seconds;
  throw new RowgateError({ message: "`every` must be longer than no time" });
}

/** In minutes after midnight. */
function readTimeOfDay(source: string): number {
  const [, hours, minutes] = /^([01]?\d|2[0-3]):([0-5]\d)(?::00)?$/.exec(source.trim()) ?? [];
  if (minutes !== undefined) return Number(hours) * 60 + Number(minutes);
  const hint = 'Write it on the 24-hour clock, as in `"07:00"` or `"18:30"`.';
  throw new RowgateError({ message: `${quote(source)} is not a time of day`, hint });
}

function readTimeZone(timeZone: string): string {
  const hint = "Name a region's zone, as in `Asia/Kolkata` or `America/New_York`, or write `UTC`.";
  const problem = { message: `${quote(timeZone)} is not the name of a time zone`, hint };
  // `Intl` takes some abbreviations, and guesses: its BST is Bangladesh's.
  if (!/^(UTC|GMT)$|\//i.test(timeZone)) throw new RowgateError(problem);
  try {
    new Intl.DateTimeFormat("en-US", { timeZone });
    return timeZone;
  } catch (cause) {
    throw new RowgateError(problem, { cause });
  }
}
