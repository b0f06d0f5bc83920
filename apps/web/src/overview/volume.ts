import type { Dataset } from "@rowgate/api";

/** The row counts, oldest first. A failed run read no batch, which is not the same as reading an empty one. */
export function volumeOf(runs: Dataset["recent_runs"]): number[] {
  return runs.flatMap(({ status, rows }) => (status === "failed" ? [] : rows)).reverse();
}
