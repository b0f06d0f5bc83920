import type { Value } from "@rowgate/core";
import type { Batch, Entry } from "../batch.ts";
import type { Random } from "../random/random.ts";
import type { Field } from "./field.ts";
import { keyOf } from "./interpret.ts";

interface Target {
  table: string;
  column: string;
}

export function referenceKey({ table, column }: Target, value: Value): string {
  return JSON.stringify([table, column, keyOf(value)]);
}

/** The tables that `references` name. They hold whatever the batch's rows name, except the orphans. */
export class Companions {
  private readonly present = new Set<string>();
  private readonly absent = new Set<string>();
  /** The cells of each column of each table. */
  private readonly tables = new Map<string, Map<string, string[]>>();

  constructor(private readonly fields: readonly Field[]) {
    for (const { table, column } of fields.flatMap((field) => field.column.constraints.references ?? [])) {
      this.tables.set(table, (this.tables.get(table) ?? new Map()).set(column, []));
    }
  }

  /** `orphan` is the key that the row in hand wants left out. */
  holds(key: string, orphan?: string): boolean {
    return this.present.has(key) || (key !== orphan && !this.absent.has(key));
  }

  /** Settles the keys of a finished row for good. */
  admit(valueAt: (index: number) => Value | null, orphan?: string): void {
    for (const [index, field] of this.fields.entries()) {
      const [target, value] = [field.column.constraints.references, valueAt(index)];
      if (!target || value === null) continue;
      const key = referenceKey(target, value);
      if (!this.holds(key, orphan)) this.absent.add(key);
      else if (!this.present.has(key)) {
        this.present.add(key);
        this.tables.get(target.table)?.get(target.column)?.push(field.write(value));
      }
    }
  }

  toTables(random: Random): Batch["companions"] {
    function* entries(columns: Map<string, string[]>): Iterable<Entry> {
      const lists = [...columns.values()].map((cells) => random.shuffled(cells));
      const length = Math.max(...lists.map((cells) => cells.length));
      for (let row = 0; row < length; row++) yield { cells: lists.map((cells) => cells[row]) };
    }
    return [...this.tables].map(([name, columns]) => [
      name,
      { columns: [...columns.keys()].map((name) => ({ name, type: "string" })), entries: entries(columns) },
    ]);
  }
}
