// Five weeks of batches as a paper: a record for each day, of which the bad ones had an incident.

import { RowgateError } from "@rowgate/core";
import { sum } from "@rowgate/core/values";
import { type Kind, Random, scriptedHistory } from "@rowgate/datagen";
import { readCsv } from "../../csv.ts";
import { type TaskOf, WEEKDAYS } from "../model.ts";
import type { Paper } from "./paper.ts";

type Incident = TaskOf<"history">["incidents"][number];

/** It ends on a Saturday, so it starts on a Sunday, as `WEEKDAYS` does. */
const SPAN = { days: 35, end: "2026-06-27", rows: 200 };
const QUIET_DAYS = 7;

const KINDS: Record<Incident["kind"], Omit<Kind, "kind">> = {
  partial_load: { column: "rows", description: "only part of the day's rows arrived" },
  double_load: { column: "rows", description: "every row arrived twice" },
  null_spike: { column: "empty", description: "a column that is usually filled was often empty" },
  unit_change: { column: "mean", description: "a column's values were 100 times as large, as if in cents" },
  renamed_column: { column: "columns", description: "a column had another name" },
};

const CONTRACT = `dataset: days
columns:
  date: { type: date }
  weekday: {}
  rows: { type: integer }
  columns: { type: json }
  empty: { type: json }
  mean: { type: json }
`;

/** Incidents by day, no two of them side by side. */
function schedule(incidents: readonly Incident[], random: Random): Map<number, Incident["kind"]> {
  const days = new Map<number, Incident["kind"]>();
  const candidates = Array.from({ length: SPAN.days - QUIET_DAYS }, (_, i) => QUIET_DAYS + i);
  for (const { kind, on = WEEKDAYS } of incidents.toSorted((a, b) => (a.on?.length ?? 7) - (b.on?.length ?? 7))) {
    const free = candidates.filter(
      (day) => on.includes(WEEKDAYS[day % 7]) && ![-1, 0, 1].some((by) => days.has(day + by)),
    );
    if (free.length === 0)
      throw new RowgateError({ message: "the history has too few of those weekdays for its incidents" });
    days.set(random.pick(free), kind);
  }
  return days;
}

function summaryOf(records: Record<string, string>[]) {
  const columns = Object.keys(records[0]);
  const empty: Record<string, number> = {};
  const mean: Record<string, number> = {};
  for (const column of columns) {
    const values = records.map((record) => record[column]).filter((value) => value !== "");
    empty[column] = Number((1 - values.length / records.length).toFixed(3));
    const average = sum(values.map(Number)) / values.length;
    if (Number.isFinite(average)) mean[column] = Number(average.toFixed(2));
  }
  return { rows: records.length, columns, empty, mean };
}

export async function historyPaper({ scenario, incidents }: TaskOf<"history">, seed: string): Promise<Paper> {
  const plan = schedule(incidents, Random.from(seed).fork("schedule"));
  const options = { ...SPAN, seed, dirt: 0, format: "csv" } as const;
  const lines: string[] = [];
  for await (const { date, batch } of scriptedHistory(scenario, options, (day) => ({ incident: plan.get(day) }))) {
    const summary = summaryOf(readCsv(new TextDecoder().decode(batch)));
    lines.push(`${JSON.stringify({ date, weekday: WEEKDAYS[lines.length % 7], ...summary })}\n`);
  }
  const defects = [...plan].sort(([a], [b]) => a - b).map(([row, kind]) => ({ row, kind, column: KINDS[kind].column }));
  const weekends = [...lines.keys()].filter((day) => [0, 6].includes(day % 7) && !plan.has(day));
  return {
    name: "days.jsonl",
    format: "jsonl",
    batch: lines.join(""),
    contract: CONTRACT,
    companions: {},
    truth: {
      format: 1,
      rows: SPAN.days,
      defects,
      kinds: incidents.map(({ kind }) => ({ kind, ...KINDS[kind] })),
      decoys: [{ kind: "weekend", column: "rows", description: "a weekend is always quiet", rows: weekends }],
    },
    // On the next day the old name comes back. That is a change of schema too, though nothing is wrong with the day.
    ungraded: defects.filter(({ kind }) => kind === "renamed_column").map(({ row }) => row + 1),
  };
}
