// Text for expressions, and for the `sql` checks that say what no other rule can.

import type { ColumnType } from "../values/types.ts";

const KEYWORDS =
  /^(all|and|as|between|by|case|check|column|current_\w+|date|default|desc|distinct|else|end|false|from|group|i?like|in|interval|is|limit|not|null|offset|on|or|order|primary|references|select|table|then|timestamp|to|true|unique|user|when|where|with)$/i;

/** In quotes only if it needs them. */
export function named(name: string): string {
  return /^[a-z_]\w*$/i.test(name) && !KEYWORDS.test(name) ? name : quotedName(name);
}

export function quotedName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function quotedText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function allOf(...conditions: (string | undefined)[]): string {
  const given = conditions.filter((condition) => condition !== undefined);
  return given.length === 1 ? given[0] : given.map((condition) => `(${condition})`).join(" and ") || "true";
}

export function rowsWhere(condition: string): string {
  return `select _row from batch where ${condition}`;
}

/** True of a row whose key is whole, and is not in `table`. */
export function isOrphan(
  columns: readonly string[],
  table: string,
  targets: readonly string[],
  among?: string,
): string {
  const own = columns.map((column) => `batch.${quotedName(column)}`);
  const equal = targets.map((target, i) => `parent.${quotedName(target)} = ${own[i]}`);
  const found = `select 1 from ${quotedName(table)} as parent where ${allOf(...equal, among)}`;
  return `${own.map((column) => `${column} is not null`).join(" and ")} and not exists (${found})`;
}

/** How many values of a key come more than once. */
export function repeatedKeys(columns: readonly string[], where?: string): string {
  const key = columns.map(quotedName);
  const rows = allOf(key.length === 1 ? `${key[0]} is not null` : undefined, where);
  return `select count(*) from (select 1 from batch where ${rows} group by ${key.join(", ")} having count(*) > 1)`;
}

/** Returns the one value of `query` if that value, as `observed`, makes `failing` true. */
export function measured(query: string, failing: string): string {
  return `select observed from (${query}) as measured(observed) where ${failing}`;
}

const WAREHOUSE_TYPES: [RegExp, ColumnType][] = [
  [/^(u?(tiny|small|medium|big|huge)?int(eger|\d+)?|(small|big)?serial|long)$/, "integer"],
  [/^((big)?(decimal|numeric)|number|float\d*|double|real)$/, "decimal"],
  [/^bool(ean)?$/, "boolean"],
  [/^date$/, "date"],
  [/^(timestamp|datetime)/, "timestamp"],
  [/^(jsonb?|variant|super|struct|array|list|map|object|record)$/, "json"],
];

/** For a warehouse's name of a type, such as `NUMERIC(10, 2)`. Any that is not known is text. */
export function typeNamed(written: string): ColumnType {
  const [word] = written.trim().toLowerCase().split(/\W/);
  return written.endsWith("]") ? "json" : (WAREHOUSE_TYPES.find(([names]) => names.test(word))?.[1] ?? "string");
}
