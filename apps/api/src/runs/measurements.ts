import { type CheckResult, DIMENSIONS, type Report } from "@rowgate/core";
import type { Band } from "@rowgate/core/monitors";
import { isBroken } from "@rowgate/core/report-words";
import type { Measurements } from "./schema.ts";

/** The little of a report that charts draw, so that a thousand runs can be read at once. */
export function measurementsOf({ checks, columns, rows }: Report, expectedRows: Band | undefined): Measurements {
  // A rule about the whole batch holds for all of its rows or for none.
  const share = (check: CheckResult) =>
    isBroken(check) ? (check.failed_rows > 0 ? 1 - check.failed_rows / rows.received : 0) : 1;
  // The allowance judges the rows that other rules have counted already, each in its own dimension.
  const scored = checks.filter(({ id, outcome }) => outcome !== "skipped" && id !== "batch.max_quarantined");
  const dimensions = DIMENSIONS.flatMap((dimension) => {
    const shares = scored.filter((check) => check.dimension === dimension).map(share);
    const mean = shares.reduce((sum, value) => sum + value, 0) / shares.length;
    return shares.length > 0 ? [[dimension, Math.floor(mean * 1e6) / 1e6] as const] : [];
  });
  return {
    expected_rows: expectedRows ?? null,
    failed_rows: Object.fromEntries(checks.filter(isBroken).map((check) => [check.id, check.failed_rows])),
    null_rates: Object.fromEntries(columns.map((column) => [column.name, column.null_rate])),
    dimensions: Object.fromEntries(dimensions),
  };
}
