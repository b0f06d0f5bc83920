// A batch's findings, and the checks of the monitors that its contract hardens.

import type { Contract, Dimension } from "../contract/model.ts";
import type { Batch } from "../monitors/batch.ts";
import { judgeFreshness } from "../monitors/freshness.ts";
import { judgeBatch } from "../monitors/judge.ts";
import { monitorOf, SIGNALS, type Signal } from "../monitors/settings.ts";
import { counted } from "../wording.ts";
import { SKIPPED_IN_REPAIR } from "./judge-structure.ts";
import { resultOf, type Verdict } from "./result.ts";
import type { CheckResult, Finding } from "./schema.ts";

const DIMENSION_OF: Record<Signal, Dimension> = {
  volume: "completeness",
  null_rate: "completeness",
  distribution: "accuracy",
  schema: "consistency",
  freshness: "timeliness",
};

const NO_HISTORY: Verdict = { outcome: "skipped", message: "this run has no history to compare with" };

export interface Monitored {
  monitors?: Finding[];
  checks: CheckResult[];
}

export function judgeMonitors(
  contract: Contract,
  batch: Batch,
  history: readonly Batch[] | undefined,
  repair: boolean,
): Monitored {
  if (repair || !history) return { checks: hardened(contract, () => (repair ? SKIPPED_IN_REPAIR : NO_HISTORY)) };
  const monitors = judgeBatch(history, batch, contract);
  // A late batch ends the silence, so its lateness is no finding: that would keep the incident open.
  const findingsOf = (signal: Signal) =>
    signal === "freshness"
      ? [judgeFreshness(history, batch.at, contract) ?? []].flat()
      : monitors.filter((finding) => finding.signal === signal);
  return { monitors, checks: hardened(contract, (signal) => verdictOn(findingsOf(signal))) };
}

function hardened(contract: Contract, judge: (signal: Signal) => Verdict): CheckResult[] {
  return SIGNALS.flatMap((signal) => {
    const { action } = monitorOf(contract, signal);
    if (action !== "warn" && action !== "block") return [];
    return resultOf({ id: `monitor.${signal}`, dimension: DIMENSION_OF[signal], onFail: action }, judge(signal));
  });
}

function verdictOn([first, ...others]: Finding[]): Verdict {
  if (!first) return { outcome: "passed", message: "the monitor has no finding" };
  const more = others.length > 0 ? ` It has ${counted(others.length, "more finding")}.` : "";
  return { outcome: "failed", message: `${first.message}${more}` };
}
