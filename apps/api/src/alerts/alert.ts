import { code, counted, grouped, type Report } from "@rowgate/core";
import type { Finding, Signal } from "@rowgate/core/monitors";
import { isBroken } from "@rowgate/core/report-words";
import type { Cause } from "../incidents/schema.ts";
import type { IncidentRow } from "../incidents/track.ts";
import { iso } from "../time.ts";

const MOST_RULES = 10;
const MOST_EXAMPLES = 3;

/** The body of a webhook. It is made from reports, which hold no `pii` value. */
export interface Alert extends Context {
  event: "run.blocked" | "incident.opened" | "test";
  /** The same each time that this alert is sent. */
  id: string;
  dataset: string;
  at: string;
  text: string;
  link: string;
  run?: Pick<Report, "id" | "status" | "rows"> & { source: string };
  rules: Pick<Report["checks"][number], "id" | "on_fail" | "failed_rows" | "message" | "examples">[];
  incident?: { id: number; signal: Signal };
  findings: Finding[];
}

export interface Context {
  owner: string | null;
  cause: Cause | null;
  downstream: string[];
}

export function blockedAlert(report: Report, context: Context, address: string): Alert {
  const rules = report.checks
    .filter(isBroken)
    .sort((a, b) => Number(b.on_fail === "block") - Number(a.on_fail === "block") || b.failed_rows - a.failed_rows)
    .slice(0, MOST_RULES)
    .map(({ id, on_fail, failed_rows, message, examples }) => ({
      id,
      on_fail,
      failed_rows,
      message,
      examples: examples.slice(0, MOST_EXAMPLES),
    }));
  const { received, quarantined } = report.rows;
  const by = rules[0] ? ` by ${code(rules[0].id)}` : "";
  return {
    event: "run.blocked",
    id: `run-${report.id}`,
    dataset: report.dataset,
    at: report.at,
    text: `${code(report.dataset)} was blocked${by}: ${counted(received, "row")} received, ${grouped(quarantined)} quarantined.`,
    link: `${address}/run/?id=${report.id}`,
    ...context,
    run: runOf(report),
    rules,
    findings: report.monitors?.slice(0, MOST_RULES) ?? [],
  };
}

export function incidentAlert(
  incident: IncidentRow,
  report: Report | undefined,
  context: Context,
  address: string,
): Alert {
  const { id, dataset, signal, findings, openedAt } = incident;
  return {
    event: "incident.opened",
    id: `incident-${id}-${openedAt}`,
    dataset,
    at: iso(openedAt),
    text: `${code(dataset)} has a new ${signal} incident.`,
    link: `${address}/incident/?id=${id}`,
    ...context,
    run: report && runOf(report),
    rules: [],
    incident: { id, signal },
    findings: findings.slice(0, MOST_RULES),
  };
}

export function testAlert(dataset: string | null, owner: string | null, address: string, now: number): Alert {
  return {
    event: "test",
    id: `test-${now}`,
    dataset: dataset ?? "example",
    at: iso(now),
    text: "This is a test from Rowgate. Alerts will arrive here.",
    link: address,
    owner,
    cause: null,
    downstream: [],
    rules: [],
    findings: [],
  };
}

function runOf({ id, status, rows, source }: Report) {
  return { id, status, rows, source: source.name };
}
