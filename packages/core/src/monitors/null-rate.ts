import { code } from "../wording.ts";
import type { Batch } from "./batch.ts";
import { watchedColumns } from "./columns.ts";
import { describeBand, type Finding, isWithin, percent } from "./finding.ts";
import { WARM_UP } from "./history.ts";
import { expectShare } from "./series.ts";
import { leeway, type Monitor } from "./settings.ts";

/** In standard deviations, for a table of one column. */
const UNLIKELY = 3.5;
const LARGE = 0.01;

/** A fall counts too: it is how a source that starts to fill its blanks with a default shows. */
export function judgeNullRates(history: readonly Batch[], batch: Batch, monitor: Monitor): Finding[] {
  const margin = leeway(monitor);
  const columns = watchedColumns(history, batch, "null_rate", monitor);
  // A normal tail thins as exp(-z²/2), so this keeps a wide table's false alarms near those of one column.
  const unlikely = Math.sqrt(UNLIKELY ** 2 + 2 * Math.log(columns.length));
  return columns.flatMap(({ past, now: { column, rows } }) => {
    if (past.length < WARM_UP) return [];
    const shares = past.map(({ at, column, rows, markedExpected }) => ({
      at,
      count: column.nulls,
      of: rows,
      markedExpected,
    }));
    const expected = expectShare(shares, rows, unlikely * margin, LARGE * margin);
    const observed = column.nulls / rows;
    if (isWithin(observed, expected)) return [];
    const message = `${code(column.name)} is missing in ${percent(observed)} of rows; ${describeBand(expected, percent)}.`;
    return { signal: "null_rate", column: column.name, observed, expected, message };
  });
}
