import type { Column } from "@rowgate/core";
import { SECONDS_A_DAY } from "@rowgate/core/values";
import type { Recipe } from "../batch.ts";
import type { BatchFormat } from "../choices.ts";
import { companionFile } from "../output/names.ts";
import { type Piece, tablePieces } from "../output/pieces.ts";
import type { Random } from "../random/random.ts";
import { isoDate } from "../spelling.ts";
import { type Delivery, INCIDENT_KINDS, type IncidentKind } from "./incidents.ts";

/** `truth.json` of a history. Paths are within its folder. */
export interface HistoryTruth {
  format: 1;
  batches: { file: string; at: string; rows: number; with?: Record<string, string> }[];
  incidents: {
    /** Its place in `batches`. */
    index: number;
    date: string;
    kind: string;
    signal: IncidentKind["signal"];
    column?: string;
    description: string;
  }[];
}

export interface HistorySettings {
  days: number;
  /** The day of the last batch, since 1970. */
  end: number;
  /** On an ordinary weekday at the start. */
  rows: number;
  format: BatchFormat;
  dirt: number;
  random: Random;
}

/** From Monday. */
const WEEK = [1.08, 1.02, 1, 1, 0.94, 0.6, 0.55];
const DAILY_GROWTH = 0.003;
const DUE = 6 * 3600;
/** Monitors need some ordinary days to learn from, and a few between incidents. */
const QUIET_DAYS = 10;
const LEAST_GAP = 3;
const USUAL_GAP = 12;

/** Each day's number of rows, before any incident. */
export function volumesOf({ days, end, rows, random }: HistorySettings): number[] {
  const noise = random.fork("volumes");
  return Array.from({ length: days }, (_, index) => {
    const weekday = (end - days + 1 + index + 3) % 7;
    const wobble = 1 + (noise.fraction() + noise.fraction() - 1) * 0.06;
    return Math.max(1, Math.round(rows * WEEK[weekday] * (1 + DAILY_GROWTH * index) * wobble));
  });
}

/** Incidents by day: each kind once if there is room, more in a long history, and none on the last day. */
function schedule(days: number, columns: readonly Column[], random: Random): Map<number, IncidentKind> {
  const kinds = random.shuffled(INCIDENT_KINDS.filter(({ candidates }) => candidates?.(columns).length !== 0));
  const open = Math.max(0, days - QUIET_DAYS - 1);
  const count = Math.min(Math.floor(open / LEAST_GAP), Math.max(kinds.length, Math.floor(open / USUAL_GAP)));
  const stretch = Math.floor(open / count);
  return new Map(
    Array.from({ length: count }, (_, i) => [
      days - 1 - (count - i) * stretch + random.between(LEAST_GAP - 1, stretch - 1),
      kinds[i % kinds.length],
    ]),
  );
}

/** What happens on one day of a history. */
export interface DayPlan {
  /** Replaces the history's own. */
  dirt?: number;
  incident?: IncidentKind;
  /** Where the incident strikes, if not in the column that suits it best. */
  column?: string;
}

/** A batch a day, whose records are dated the day before. Its companions are read after its own entries. */
export function* historyDays(recipe: Recipe, settings: HistorySettings, planOf: (index: number) => DayPlan) {
  const { days, end, random } = settings;
  const volumes = volumesOf(settings);
  const serialsADay = 4 * Math.max(...volumes);

  for (const [index, rows] of volumes.entries()) {
    const day = end - days + 1 + index;
    const { dirt = settings.dirt, incident, column = incident?.candidates?.(recipe.columns)[0].name } = planOf(index);
    const luck = random.fork(`delivery ${index}`);
    const make = () =>
      recipe.batch({
        rows,
        dirt,
        random: random.fork(`day ${index}`),
        period: [day - 1, day - 1],
        serials: [100_000 + index * serialsADay, serialsADay],
      });

    let batch = make();
    const usual: Delivery = {
      at: day * SECONDS_A_DAY + DUE + luck.between(-600, 600),
      rows,
      columns: recipe.columns,
      entries() {
        batch = make();
        return batch.entries;
      },
    };
    const place = recipe.columns.findIndex(({ name }) => name === column);
    const struck = incident && { ...incident, ...incident.strike(usual, place, luck) };
    const delivery = { ...usual, ...struck };
    yield {
      index,
      date: isoDate(day),
      at: new Date(delivery.at * 1000).toISOString().replace(".000", ""),
      rows: delivery.rows,
      table: { columns: delivery.columns, entries: delivery.entries() },
      companions: () => batch.companions,
      incident: struck && { kind: struck.kind, signal: struck.signal, column, description: struck.description },
    };
  }
}

/** Writes each day's files, with incidents on random days, and notes them in `truth`. */
export function* historyPieces(recipe: Recipe, settings: HistorySettings, truth: HistoryTruth): Iterable<Piece> {
  const { days, format, random } = settings;
  const incidents = schedule(days, recipe.columns, random.fork("incidents"));

  for (const day of historyDays(recipe, settings, (index) => ({ incident: incidents.get(index) }))) {
    const { index, date, at, rows, incident } = day;
    if (incident) truth.incidents.push({ index, date, ...incident });
    const file = `days/${date}.${format}`;
    yield* tablePieces(file, day.table, format);
    const companions = day.companions().map(([name], i) => [name, `days/${date}.${companionFile(name, i)}`]);
    for (const [i, [, table]] of day.companions().entries()) yield* tablePieces(companions[i][1], table, "csv");
    truth.batches.push({ file, at, rows, with: companions.length > 0 ? Object.fromEntries(companions) : undefined });
  }
}
