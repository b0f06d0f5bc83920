import type { ColumnType } from "@rowgate/core/values";
import type { Connection } from "./connection.ts";

export interface PostgresColumn {
  name: string;
  /** As SQL spells it. A domain is given as the type beneath it. */
  stored: string;
  /** The nearest that a contract has. Arrays are JSON, and types such as `uuid` have none. */
  type?: ColumnType;
}

const TYPES: [stored: RegExp, type: ColumnType][] = [
  [/\[\]$|^jsonb?$/, "json"],
  [/^(smallint|integer|bigint)$/, "integer"],
  [/^(numeric(\(.*)?|real|double precision|money)$/, "decimal"],
  [/^boolean$/, "boolean"],
  [/^date$/, "date"],
  [/^timestamp\b/, "timestamp"],
  [/^(text|character\b.*)$/, "string"],
];

const COLUMNS = `
  select attname, case typtype when 'd' then format_type(typbasetype, typtypmod) else format_type(atttypid, atttypmod) end
  from pg_attribute join pg_type on pg_type.oid = atttypid
  where attrelid = to_regclass($1) and attnum > 0 and not attisdropped order by attnum`;

/** None, if there is no such table. */
export async function columnsOf(connection: Connection, table: string): Promise<PostgresColumn[]> {
  const { rows } = await connection.query(COLUMNS, [table]);
  return rows.map(([name, stored]) => ({
    name: String(name),
    stored: String(stored),
    type: TYPES.find(([shape]) => shape.test(String(stored)))?.[1],
  }));
}

/** A value in the spelling that clean output has. */
export function plainly(value: string, stored: string): string {
  if (stored.endsWith("[]")) return `to_json(${value})`;
  if (stored === "money") return `${value}::numeric`;
  return /^(boolean|character\()/.test(stored) ? `${value}::text` : value;
}
