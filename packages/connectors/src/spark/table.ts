// A table or a path of the cluster, as a view with a column for each of its fields.

import type { Column, Table } from "@rowgate/core";
import { SPARK } from "@rowgate/core/sql";
import type { ColumnType } from "@rowgate/core/values";
import { fieldName } from "../sql/cell.ts";
import { leavesOf, type Schema } from "../sql/leaves.ts";
import { type Location, nameInSql } from "./address.ts";
import type { Session } from "./session.ts";

export type Stored = Table["columns"][number];

/** Any other type is read as text. */
const TYPES: [stored: RegExp, type: ColumnType][] = [
  [/^(tiny|small|big)?int$/, "integer"],
  [/^(decimal\(.*\)|float|double)$/, "decimal"],
  [/^boolean$/, "boolean"],
  [/^date$/, "date"],
  [/^timestamp/, "timestamp"],
  [/^(struct<|array<|map<|variant$)/, "json"],
];

/** Spark's ids have the partition above this many bits, and the row's place in it below. */
const ID_BITS = 33;

export interface SparkTable extends Pick<Table, "columns"> {
  /** It has `_row`, which is null unless it `isOrdered`. */
  view: string;
  isOrdered: boolean;
}

export interface Selection {
  /** What messages call it. */
  name: string;
  /** The contract's, whose dotted names reach into structs. */
  columns: readonly Column[];
  /** These two are in Spark's SQL. */
  where?: string;
  orderBy?: string;
}

/** The files of a path are listed once, so that every later pass reads the same ones. */
export async function relationAt(session: Session, location: Location): Promise<string> {
  if ("table" in location) return nameInSql(location.table);
  const view = session.unusedName();
  await session.run(`create temporary view ${view} using parquet options (path ${SPARK.text(location.path)})`);
  return view;
}

export async function openTable(session: Session, relation: string, selection: Selection): Promise<SparkTable> {
  const { name, where, orderBy } = selection;
  const schema: Schema = {
    dialect: SPARK,
    membersOf: (struct) =>
      session.describe(struct ? `select s.* from (select ${struct} as s from ${relation})` : `table ${relation}`),
    typeOf: (stored) => TYPES.find(([shape]) => shape.test(stored))?.[1] ?? "string",
    isStruct: (stored) => stored.startsWith("struct<"),
  };
  const leaves = (await leavesOf(schema, name, selection.columns)).map((leaf) => {
    // Rules compare text by its code points, whatever the table's collation.
    const isText = /^(string collate|varchar|char|void)\b/.test(leaf.stored);
    return isText ? { ...leaf, stored: "string", sql: `collate(cast(${leaf.sql} as string), 'UTF8_BINARY')` } : leaf;
  });
  const columns = leaves.map(({ name, type, stored }) => ({ name, type, stored }));
  const fields = leaves.map(({ sql }, field) => `${sql} as ${fieldName(field)}`);
  const rows = `select ${fields} from ${relation}${where === undefined ? "" : ` where (\n${where}\n)`}`;
  if (orderBy === undefined) {
    return {
      columns,
      view: await session.view(`select *, cast(null as bigint) as _row from (${rows})`),
      isOrdered: false,
    };
  }
  // Ties are broken by every field, so that the same rows always get the same numbers.
  const order = [`${orderBy}\n`, ...leaves.map((leaf) => (leaf.type === "json" ? asText(leaf.sql, leaf) : leaf.sql))];
  const sorted = await session.view(`${rows} order by ${order}`);
  return { columns, view: await numbered(session, sorted), isOrdered: true };
}

/** `row_number()` would bring every row to one task. Here each partition counts on from those before it. */
async function numbered(session: Session, sorted: string): Promise<string> {
  const rows = await session.hold(`select *, monotonically_increasing_id() as _id from ${sorted}`);
  const partition = `cast(shiftright(_id, ${ID_BITS}) as int)`;
  const sizes = await session.select(
    ["part", "size"],
    `(select ${partition} as part, count(*) as size from ${rows} group by 1) order by part`,
  );
  const starts: number[] = [];
  let total = 0;
  for (const [part, size] of sizes) {
    while (starts.length <= Number(part)) starts.push(total);
    total += Number(size);
  }
  return session.view(
    `select *, array(${[...starts, total]})[${partition}] + (_id & ${2 ** ID_BITS - 1}) as _row from ${rows}`,
  );
}

export function asText(sql: string, { type, stored }: Stored): string {
  if (type === "json") return `to_json(${sql}, map('ignoreNullFields', 'false'))`;
  if (stored === "binary") return `hex(${sql})`;
  return stored === "string" ? sql : `cast(${sql} as string)`;
}

/** Each step adds columns, and may name those of the steps before it. Spark then computes each only once. */
export function inSteps(from: string, steps: readonly (readonly string[])[]): string {
  return steps.reduce(
    (inner, items) => (items.length > 0 ? `(select *, ${items.join(", ")} from ${inner})` : inner),
    from,
  );
}
