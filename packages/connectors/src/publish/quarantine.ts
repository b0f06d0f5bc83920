import type { Report } from "@rowgate/core";
import type { Disk } from "@rowgate/core/tasks";
import { quarantinedIn } from "../files/quarantined.ts";
import type { Cell, Target } from "./target.ts";

/** A record is JSON text, so the table suits every batch, whatever its columns and however bad its values. */
const COLUMNS = {
  _run: "string",
  _at: "timestamp",
  _row: "integer",
  _line: "integer",
  _reasons: "string",
  _details: "string",
  _record: "string",
  _raw: "string",
} as const;

export async function addQuarantine(target: Target, disk: Disk, file: number, report: Report): Promise<void> {
  const table = `${target.table}_quarantine`;
  await target.create(
    table,
    Object.entries(COLUMNS).map(([name, type]) => [name, target.types[type]]),
  );
  function* rows(): Generator<Cell[][]> {
    for (const some of quarantinedIn(disk, file, report)) {
      yield some.map(({ row, line, reasons, details, record, raw }) =>
        [report.id, report.at, String(row), String(line), reasons.join(";"), details, JSON.stringify(record), raw].map(
          storable,
        ),
      );
    }
  }
  if (report.rows.quarantined > 0) await target.insert(table, Object.keys(COLUMNS), rows());
}

/** No database's text holds a zero byte, and a malformed record may. */
function storable(text: Cell): Cell {
  return text?.replaceAll("\0", "\\x00") ?? null;
}
