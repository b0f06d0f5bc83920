import type { Batch, ColumnSummary } from "./batch.ts";
import type { Finding } from "./finding.ts";
import { latest, PROFILES_READ } from "./history.ts";
import type { Monitor, Signal } from "./settings.ts";

/** A column in one batch. */
export interface Sighting {
  at: number;
  column: ColumnSummary;
  /** The batch's well-formed records, of which there are some. */
  rows: number;
  /** Its cells that are neither missing nor of another type. */
  values: number;
  markedExpected: boolean;
}

/** Each column of the batch that the monitor watches, with its past under the same name and type. */
export function watchedColumns(
  history: readonly Batch[],
  batch: Batch,
  signal: Signal,
  { ignore }: Monitor,
): { past: Sighting[]; now: Sighting }[] {
  const sightings = ({ at, profile, expected }: Batch): Sighting[] =>
    (profile?.rows ? profile.columns : []).map((column) => {
      const rows = profile?.rows ?? 0;
      const values = rows - column.nulls - column.invalid;
      return { at, column, rows, values, markedExpected: expected?.includes(signal) ?? false };
    });

  const watched = new Map<string, { past: Sighting[]; now: Sighting }>();
  for (const now of sightings(batch)) {
    if (!ignore.includes(now.column.name)) watched.set(now.column.name, { past: [], now });
  }
  for (const then of latest(history, batch.at, PROFILES_READ).flatMap(sightings)) {
    const column = watched.get(then.column.name);
    if (column?.now.column.type === then.column.type) column.past.push(then);
  }
  return [...watched.values()];
}

export interface Margins {
  /** In standard deviations. */
  unlikely: number;
  /** What the least change that matters is multiplied by. */
  leeway: number;
}

export type Shift = Pick<Finding, "observed" | "expected" | "message">;
