// Words the failures that a database has found, so that every engine writes the same quarantine.

import { decode } from "../bytes.ts";
import { KeyTable } from "../keys/key-table.ts";
import { QuarantineWriter } from "../output/quarantine.ts";
import { layOutTable } from "../records/lay-out.ts";
import type { Source, Table } from "../records/layout.ts";
import { RecordReader } from "../records/reader.ts";
import type { Example } from "../report/schema.ts";
import { ERROR, FALSE, statesFor } from "../vector/vectors.ts";
import type { Disk } from "./disk.ts";
import { Explainer, type Failure } from "./explain.ts";
import { Inspector } from "./inspector.ts";
import { EXAMPLES_KEPT } from "./ledger.ts";
import type { Plan } from "./plan.ts";

/** In place of the row that a copy repeats: the check could not be computed. */
export const IS_ERROR = -2;

/**
 * `rows` is the text of a table's failing rows, in order, with one more field: the row's index, and then each failure's
 * check and the row that it repeats, all with spaces between. Returns the first failures of each check, by id.
 */
export function wordFailures(
  disk: Disk,
  plan: Plan,
  rows: Pick<Source, "file" | "size"> & { table: Table },
  quarantine?: number,
): Map<string, Example[]> {
  const { columns } = rows.table;
  const layout = layOutTable({ ...rows.table, columns: [...columns, columns[0]] }, rows.size);
  const width = layout.names.length + plan.contract.columns.length;
  const reader = new RecordReader(disk, rows.file, layout, plan.sizes.chunkBytes, width);
  const { chunk } = reader;
  const cellsOnly = { ...plan, contract: { ...plan.contract, derived: [] }, checks: [], keySets: [] };
  const inspector = new Inspector(chunk, cellsOnly, () => new KeyTable());
  const truths = plan.checks.map(() => statesFor(chunk.capacity));
  const [forPeople, forReport] = [true, false].map((reveals) => {
    return new Explainer({ chunk, columns: inspector.columns, truths }, plan, reveals);
  });
  const writer = new QuarantineWriter(plan);
  const examples = new Map<string, Example[]>();

  const word = (row: number) => {
    const slot = columns.length * chunk.capacity + row;
    const [index, ...pairs] = decode(chunk.store.bytes, chunk.cellStart[slot], chunk.cellEnd[slot])
      .split(" ")
      .map(Number);
    const place = { row: index, line: index + 1 };
    const failures: Failure[] = [];
    for (let i = 0; i < pairs.length; i += 2) failures.push({ check: pairs[i], original: pairs[i + 1] });
    for (const failure of failures) {
      const { id } = plan.checks[failure.check];
      const kept = examples.get(id) ?? [];
      truths[failure.check][row] = failure.original === IS_ERROR ? ERROR : FALSE;
      if (kept.length < EXAMPLES_KEPT)
        examples.set(id, [...kept, { ...place, message: forReport.explain(row, failure) }]);
    }
    const reasons = forPeople.reasons(row, place, failures);
    if (reasons.ids.length > 0) writer.appendRecord(chunk, row, reasons);
  };

  let written = 0;
  const flush = () => {
    if (quarantine !== undefined) disk.write(quarantine, writer.out.contents(), written);
    written += writer.out.length;
    writer.out.length = 0;
  };
  writer.appendHeader();
  flush();
  for (reader.seek(0); reader.read(rows.size); flush()) {
    inspector.inspect();
    for (let row = 0; row < chunk.count; row++) word(row);
  }
  return examples;
}
