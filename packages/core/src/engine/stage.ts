import type { Contract } from "../contract/model.ts";
import type { Binding } from "../records/binding.ts";
import type { Table } from "../records/layout.ts";
import type { Spool, Staged, StagedColumn } from "./database.ts";
import { type Host, inOrder } from "./host.ts";
import { keptExtras } from "./plan.ts";
import { type Read, stretchesAgain } from "./read.ts";

/** The columns of clean output, before any value has been seen. */
export function cleanColumns(contract: Contract, binding: Binding, table?: Table): StagedColumn[] {
  const stored = (field: number) => table?.columns[field]?.stored;
  const columns = [
    ...contract.columns.map(({ name, type, constraints }, index) => {
      const source = table?.columns[binding.fields[index]];
      const keepsType = type !== "string" && source?.type === type;
      return { name, type, places: constraints.scale ?? 0, stored: keepsType ? source.stored : undefined };
    }),
    ...keptExtras({ contract, binding }).map(({ name, field }) => ({
      name,
      type: "string" as const,
      stored: stored(field),
    })),
    ...contract.derived.map(({ name, type }) => ({ name, type })),
  ];
  return columns.map((column) => ({ digits: 0, places: 0, largest: 0, ...column }));
}

/** Writes the well-formed records, or only the clean ones. A cell of a bad type is left empty. */
export async function stage(host: Host, read: Read, over: "received" | "clean", spool: Spool): Promise<Staged> {
  const plan = { ...read.plan, checks: [], keySets: [] };
  const columns = cleanColumns(plan.contract, plan.binding, plan.source.table);
  const staged = { path: spool.path, rows: 0, longestRow: 0, columns };
  let [nextRow, done] = [0, 0];
  const tasks = stretchesAgain(read, over).map((stretch, index) => {
    const input = { ...stretch, firstRow: nextRow };
    nextRow += read.segments[index].rows;
    return { name: "stage", input } as const;
  });
  for await (const { text, rows, longestRow, widths } of inOrder<"stage">(host, plan, tasks)) {
    spool.append(text);
    staged.rows += rows;
    staged.longestRow = Math.max(staged.longestRow, longestRow);
    for (const [index, column] of columns.entries()) {
      for (const key of ["digits", "places", "largest"] as const)
        column[key] = Math.max(column[key], widths[index][key]);
    }
    done++;
    host.onProgress?.({ stage: "writing", share: done / tasks.length, rows: read.rows });
  }
  return staged;
}
