import { isNumber, isTime } from "../values/types.ts";
import type { Batch, ColumnSummary } from "./batch.ts";
import { judgeCategories } from "./categories.ts";
import { watchedColumns } from "./columns.ts";
import type { Finding } from "./finding.ts";
import { judgeNumbers } from "./numbers.ts";
import { leeway, type Monitor } from "./settings.ts";

/** Stricter than for volume, because a wide table is hundreds of tests in each batch. */
const UNLIKELY = 5;

/** At most one finding for each column. */
export function judgeDistributions(history: readonly Batch[], batch: Batch, monitor: Monitor): Finding[] {
  const margins = { unlikely: UNLIKELY * leeway(monitor), leeway: leeway(monitor) };
  return watchedColumns(history, batch, "distribution", monitor).flatMap(({ past, now }) => {
    if (alwaysMoves(now.column) || now.values === 0) return [];
    const filled = past.filter(({ values }) => values > 0);
    const shift = judgeNumbers(filled, now, margins) ?? judgeCategories(filled, now, margins);
    return shift ? { signal: "distribution", column: now.column.name, ...shift } : [];
  });
}

function alwaysMoves({ name, type, looks_like, key }: ColumnSummary): boolean {
  const namedAsKey = /(^|[^a-z])(id|key)$/i.test(name) || /[a-z](Id|ID|Key)$/.test(name);
  return key === true || isTime(looks_like ?? type) || (isNumber(type) && namedAsKey);
}
