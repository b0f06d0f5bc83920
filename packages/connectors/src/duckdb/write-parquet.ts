import { statSync } from "node:fs";
import { code, RowgateError, type Staged, type StagedColumn } from "@rowgate/core";
import { asParquet, CELL_BYTES, copyTo, exactType, MOST_DIGITS, selectStaged } from "./files.ts";
import { Session, type Surroundings } from "./session.ts";

export async function writeParquet(surroundings: Surroundings, rows: Staged, path: string): Promise<void> {
  const query = selectStaged(rows, rows.columns.map(parquetType));
  const columns = rows.columns.length;
  const options = asParquet(columns * CELL_BYTES + statSync(rows.path).size / Math.max(1, rows.rows));
  await Session.with({ ...surroundings, columns }, (session) => session.run(copyTo(path, query, options)));
}

/** A value is never rounded to fit. */
export function parquetType(column: StagedColumn): string {
  const exact = exactType(column);
  if (exact !== undefined) return exact;
  const { name, type, digits, places } = column;
  const need =
    type === "timestamp"
      ? "it keeps nanoseconds at the finest, and those only from the year 1678 to 2261"
      : `its values need ${digits} digits before the point and ${places} after, and ${MOST_DIGITS} in all are the most`;
  const hint = "Set those rows aside with a rule such as `max` or `scale`, or write another format.";
  throw new RowgateError({ message: `Parquet cannot hold ${code(name)} exactly: ${need}`, hint });
}
