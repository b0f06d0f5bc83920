import { branchesOf, type Column, grouped, LIMITS, looseName, RowgateError, type Table } from "@rowgate/core";
import type { Dialect } from "@rowgate/core/sql";
import type { ColumnType } from "@rowgate/core/values";

/** A column of a table, or a field inside one, with the SQL that reads it. */
export type Leaf = Table["columns"][number] & { sql: string };

/** How one database tells of a table's columns. */
export interface Schema {
  dialect: Dialect;
  /** The table's own, or those of the struct that this SQL reads. `shown` is a name that the database has changed. */
  membersOf(struct?: string): Promise<{ name: string; shown?: string; type: string }[]>;
  typeOf(stored: string): ColumnType;
  isStruct(stored: string): boolean;
}

/** A struct that a dotted name of the contract reaches into becomes a column for each of its fields. */
export async function leavesOf(schema: Schema, file: string, wanted: readonly Column[]): Promise<Leaf[]> {
  const branches = branchesOf(wanted);
  const leaves: Leaf[] = [];
  const walk = async (holder?: Leaf) => {
    const [whole, path] = holder ? [`${holder.name}.`, `(${holder.sql}).`] : ["", ""];
    for (const { name, shown = name, type: stored } of await schema.membersOf(holder?.sql)) {
      const leaf = {
        name: whole + shown,
        type: schema.typeOf(stored),
        stored,
        sql: path + schema.dialect.identifier(name),
      };
      if (schema.isStruct(stored) && branches.includes(looseName(leaf.name))) await walk(leaf);
      else leaves.push(leaf);
    }
  };
  await walk();
  if (leaves.length <= LIMITS.columns) return leaves;
  throw new RowgateError({
    message: `it has more columns than the limit of ${grouped(LIMITS.columns)}`,
    place: { file },
  });
}
