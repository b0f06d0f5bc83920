// Writes the outputs of a Parquet file that DuckDB has checked.

import { fstatSync } from "node:fs";
import { type Example, type Files, fieldsOf, type Host } from "@rowgate/core";
import {
  cleanColumns,
  DUCKDB,
  EXAMPLES_KEPT,
  FIRST_COPY,
  Inexpressible,
  IS_ERROR,
  type Plan,
  type Population,
  type Verdicts,
  wordFailures,
} from "@rowgate/core/sql";
import { decimal } from "@rowgate/core/values";
import { type Cell, fieldName } from "../sql/cell.ts";
import { AS_TEXT, asParquet, CELL_BYTES, copyTo, exactType } from "./files.ts";
import type { ParquetFile } from "./parquet-file.ts";
import type { Session } from "./session.ts";
import { IS_CLEAN } from "./set-aside.ts";
import { asText } from "./table-cells.ts";

const { identifier, text: literal } = DUCKDB;

/** The longest text may be far from the usual one, so it counts only this much toward a row's size. */
const LONG_TEXT = 4096;

export interface Checked {
  host: Host;
  plan: Plan;
  file: ParquetFile;
  session: Session;
  verdicts: Verdicts;
  /** In the order of clean output. */
  cells: Cell[];
  received: Population;
}

/** Throws at once if a column has no exact type, while the vector engine can still take over. */
export function deliveryOf(checked: Checked): (files: Files) => Promise<Map<string, Example[]>> {
  const { host, plan, file, session, received } = checked;
  const query = `select ${cleanColumnsOf(checked)} from _cells where ${IS_CLEAN}`;
  const rowBytes = received.sketches.reduce((sum, { longest }) => sum + CELL_BYTES + Math.min(longest, LONG_TEXT), 0);
  return async ({ clean, quarantine }) => {
    host.onProgress?.({ stage: "writing", share: 0, rows: received.rows });
    const failures = await writeFailures(checked, quarantine !== undefined);
    const copying =
      clean !== undefined && session.run(copyTo(file.surroundings.work.pathOf(clean), query, asParquet(rowBytes)));
    // DuckDB copies on threads of its own, while this one words the failures.
    try {
      return wordFailures(host.disk, plan, failures, quarantine);
    } finally {
      await copying;
    }
  };
}

function cleanColumnsOf({ plan: { contract, binding, source }, cells, received }: Checked): string[] {
  const names = fieldsOf(contract).map(({ name }) => name);
  return cleanColumns(contract, binding, source.table).map((column, index) => {
    const { value, output } = cells[index];
    const spread = received.sketches[names.indexOf(column.name)]?.spread;
    const ends = spread ? [spread.min, spread.max] : [];
    const sizes = ends.map((end) => decimal.print(decimal.round(end, 0)).replace("-", ""));
    const digits = Math.max(0, ...sizes.map(({ length }) => length));
    const places = Math.max(column.places, value.places);
    const type = exactType({ ...column, digits, places, largest: Math.max(1, ...sizes.map(Number)) });
    if (type === undefined) throw new Inexpressible("a column has too many digits");
    const typed = column.type === "json" ? `cast(${output} as json)` : output;
    return `cast(${typed} as ${type}) as ${identifier(column.name)}`;
  });
}

/** Only the rows for the quarantine, and each rule's first few, are turned into text. */
async function writeFailures({ plan, file, session, verdicts }: Checked, quarantines: boolean) {
  const { table, surroundings } = file;
  const check = `list_position([${plan.checks.map(({ id }) => literal(id))}], rule) - 1`;
  const repeats = `case when is_error then ${IS_ERROR} else coalesce(repeats, ${FIRST_COPY}) end`;
  const examples = `select unnest(min(_row, ${EXAMPLES_KEPT})) from _failures group by rule`;
  await session.run(`create table notes as
    select _row, _row || ' ' || string_agg(${check} || ' ' || ${repeats}, ' ' order by ${check}) as note from _failures
    where _row in (${examples}) or (${quarantines} and ${verdicts.isSetAside()}) group by _row`);

  const cells = table.columns.map((column, field) => asText(fieldName(field), column));
  const noted = `select ${cells}, note from fields join notes using (_row) order by _row`;
  const text = surroundings.work.temporary(0o600);
  await session.run(copyTo(text.path, noted, AS_TEXT));
  return { file: text.file, size: fstatSync(text.file).size, table };
}
