import type { Table } from "../batch.ts";
import type { BatchFormat } from "../choices.ts";
import { type HistoryOptions, type Subject, settingsOf, spanOf } from "../options.ts";
import { tablePieces } from "../output/pieces.ts";
import { type DayPlan, historyDays } from "./history.ts";
import { INCIDENT_KINDS, type IncidentKind } from "./incidents.ts";

export interface ScriptedDay extends Omit<DayPlan, "incident"> {
  incident?: IncidentKind["kind"];
}

export interface DayInMemory {
  date: string;
  format: BatchFormat;
  batch: Uint8Array;
  /** CSV, by table. */
  companions: Record<string, Uint8Array>;
}

/** A history whose caller says what happens on each day, by its index. A day is made when it is asked for. */
export async function* scriptedHistory(
  subject: Subject,
  options: HistoryOptions,
  script: (index: number) => ScriptedDay,
): AsyncGenerator<DayInMemory, void> {
  const { recipe, ...settings } = { ...(await settingsOf(subject, options)), ...spanOf(options) };
  const { format } = settings;
  const planOf = (index: number): DayPlan => {
    const day = script(index);
    return { ...day, incident: INCIDENT_KINDS.find(({ kind }) => kind === day.incident) };
  };
  for (const { date, table, companions } of historyDays(recipe, settings, planOf)) {
    const batch = bytesOf(table, format);
    const tables = companions().map(([name, companion]) => [name, bytesOf(companion, "csv")]);
    yield { date, format, batch, companions: Object.fromEntries(tables) };
  }
}

function bytesOf(table: Table, format: BatchFormat): Uint8Array {
  return Buffer.concat(Array.from(tablePieces("", table, format), ([, content]) => Buffer.from(content)));
}
