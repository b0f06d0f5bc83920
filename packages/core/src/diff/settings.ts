import type { Contract } from "../contract/model.ts";
import { DAYS_OF_WEEK, monitorOf, SIGNALS, type Signal, type Sla } from "../monitors/settings.ts";
import * as decimal from "../values/decimal.ts";
import { describeSeconds } from "../values/duration.ts";
import { code, counted, listed, quote } from "../wording.ts";
import { type Change, change, DIFFERENT, type Effect, effectOf, LOOSER, STRICTER, without } from "./change.ts";
import { diffAction } from "./side.ts";

export function diffSettings(old: Contract, now: Contract): Change[] {
  const setting = (key: string, show: (contract: Contract) => string | undefined, effect: Effect = {}) => {
    const [was = "not set", is = "not set"] = [show(old), show(now)];
    return was === is ? [] : [change(key, `it is ${is}, and was ${was}`, effect)];
  };
  const names = (list: readonly string[]) => listed(list.map(code).sort(), "and", Infinity) || undefined;
  const keepsExtras = ({ extraColumns }: Contract) => extraColumns === "keep" || extraColumns === "warn";
  const extras = { breaks: keepsExtras(old) && now.extraColumns === "drop", rejects: now.extraColumns === "block" };
  return [
    ...setting("dataset", ({ dataset }) => code(dataset), LOOSER),
    ...setting("sla", ({ sla }) => sla && describeSla(sla), { breaks: isLater(old.sla, now.sla) }),
    ...setting("max_quarantined", describeAllowance, effectOfAllowance(old, now)),
    ...setting("allow_empty", ({ allowEmpty }) => String(allowEmpty), effectOf(now.allowEmpty ? 1 : -1)),
    ...setting("allow_blank_lines", ({ allowBlankLines }) => String(allowBlankLines), {
      rejects: !now.allowBlankLines,
    }),
    ...setting("allow_absent_keys", ({ allowAbsentKeys }) => String(allowAbsentKeys), {
      rejects: !now.allowAbsentKeys,
    }),
    ...setting("allow_uneven_files", ({ allowUnevenFiles }) => String(allowUnevenFiles), {
      rejects: !now.allowUnevenFiles,
    }),
    ...setting("extra_columns", ({ extraColumns }) => code(extraColumns), extras),
    ...setting(
      "missing_values",
      ({ missingValues }) => listed(missingValues.map(quote).sort(), "and", Infinity) || undefined,
      { breaks: meetsNewNulls(old, now), rejects: true },
    ),
    ...setting("encoding", ({ encoding }) => encoding?.toLowerCase(), STRICTER),
    ...setting("header", ({ header }) => String(header), STRICTER),
    ...diffAction("record.malformed", old.onMalformed, now.onMalformed),
    ...SIGNALS.flatMap((signal) => {
      const [was, is] = [old, now].map((contract) => monitorOf(contract, signal).action === "block");
      return setting(`monitors.${signal}`, (contract) => describeMonitor(contract, signal), {
        breaks: was && !is,
        rejects: is,
      });
    }),
    ...setting("with", ({ companions }) => names(companions.map(([table]) => table))),
    ...setting("skipped", ({ skipped }) => names(skipped.map(([name]) => name))),
    ...setting("owner", ({ owner }) => owner),
    ...setting("upstream", ({ upstream }) => names(upstream)),
    ...setting("downstream", ({ downstream }) => names(downstream)),
    ...(old.description === now.description ? [] : [change("description", "it is reworded")]),
  ];
}

/** A text that came through as it was, or was set aside, now reaches consumers as a missing value. */
function meetsNewNulls(old: Contract, now: Contract): boolean {
  const isOptional = now.columns.some(({ constraints }) => !constraints.required);
  return isOptional && without(now.missingValues, old.missingValues).length > 0;
}

function describeMonitor(contract: Contract, signal: Signal): string {
  const { action, sensitivity, ignore } = monitorOf(contract, signal);
  const ignoring = ignore.length > 0 ? ` but for ${listed(ignore.map(code))}` : "";
  return `${code(action)}${sensitivity === "normal" ? "" : ` at ${sensitivity} sensitivity`}${ignoring}`;
}

function describeAllowance({ maxQuarantined: limit }: Contract): string {
  return "rows" in limit ? counted(limit.rows, "row") : decimal.percentage(limit.share);
}

/** The more rows may be set aside, the less complete a published batch is sure to be. */
function effectOfAllowance({ maxQuarantined: old }: Contract, { maxQuarantined: now }: Contract): Effect {
  if ("rows" in old && "rows" in now) return effectOf(now.rows - old.rows);
  return "share" in old && "share" in now ? effectOf(decimal.compare(now.share, old.share)) : DIFFERENT;
}

function describeSla(sla: Sla): string {
  if ("everySeconds" in sla) return `every ${describeSeconds(sla.everySeconds)}`;
  const time = [Math.floor(sla.readyBy / 60), sla.readyBy % 60].map((part) => String(part).padStart(2, "0")).join(":");
  const days = DAYS_OF_WEEK.filter((day) => sla.days.includes(day));
  return `ready by ${time} ${sla.timeZone}${days.length < 7 ? ` on ${listed(days)}` : ""}`;
}

/** Whether a batch may come later than it could before. A promise of another kind may. */
function isLater(old: Sla | undefined, now: Sla | undefined): boolean {
  if (!old || !now) return old !== undefined;
  if ("everySeconds" in old) return !("everySeconds" in now) || now.everySeconds > old.everySeconds;
  if ("everySeconds" in now || without(old.days, now.days).length > 0) return true;
  return SEASONS.some((day) => now.readyBy - offsetOf(now.timeZone, day) > old.readyBy - offsetOf(old.timeZone, day));
}

/** A day of each season, since two zones may change their clocks differently. */
const SEASONS = [Date.UTC(2026, 0, 15), Date.UTC(2026, 6, 15)];

/** In minutes ahead of UTC. */
function offsetOf(timeZone: string, time: number): number {
  const written = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" }).format(time);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(written) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}
