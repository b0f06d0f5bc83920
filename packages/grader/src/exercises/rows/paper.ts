import type { BatchInMemory } from "@rowgate/datagen";
import { readCsv } from "../../csv.ts";

/** A batch to find the bad rows of, with its truth. Its contract types a query's table, and is shown to nobody. */
export interface Paper extends Pick<BatchInMemory, "name" | "format" | "batch" | "contract" | "companions" | "truth"> {
  /** Rows that may be flagged or not, at no cost. */
  ungraded?: number[];
}

/** A record for each row, or the row's text if it is malformed. */
export function recordsOf({ format, batch }: Pick<Paper, "format" | "batch">): (object | string)[] {
  if (format === "csv") return readCsv(batch);
  return batch
    .trimEnd()
    .split("\n")
    .map((line) => {
      try {
        return JSON.parse(line);
      } catch {
        return line;
      }
    });
}
