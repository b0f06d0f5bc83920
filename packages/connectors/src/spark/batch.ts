// The judged rows of a run, kept on the cluster. All that is counted, shown or published comes from this one copy.

import { fstatSync, writeFileSync } from "node:fs";
import { type Example, fieldsOf, type Host, type StagedColumn, type Table } from "@rowgate/core";
import { cleanColumns, EXAMPLES_KEPT, keptExtras, type Plan, SPARK, type Term, wordFailures } from "@rowgate/core/sql";
import { isText } from "@rowgate/core/values";
import { quoted } from "../delimited-text.ts";
import type { WorkFolder } from "../files/work-folder.ts";
import { type Cell, fieldName } from "../sql/cell.ts";
import type { Session } from "./session.ts";
import { asText } from "./table.ts";

export const IS_CLEAN = "not _aside";

/** Rows, and the SQL of their contract's columns, derived ones and kept extra ones, in that order. */
export interface Rows {
  from: string;
  cells: Cell[];
}

/** Besides its cells it has `_row`, the columns of `Notes.judged`, and for a failing row its fields as text, `_record`. */
export interface Batch extends Rows {
  count: number;
  /** Of the values, whatever their order. */
  checksums: Record<"received" | "clean", string>;
}

/** `keep` runs a query, and gives the name of a table of its result. */
export async function keepBatch(
  session: Session,
  table: Table,
  { from, cells }: Rows,
  keep: (query: string) => Promise<string>,
): Promise<Batch> {
  const names = new Map<string, string>();
  const kept = (sql: string) => {
    const name = names.get(sql) ?? `_kept_${names.size}`;
    names.set(sql, name);
    return name;
  };
  const own = cells.map(({ value, output }) => ({
    value: { ...value, sql: kept(value.sql), fails: value.fails && kept(value.fails) },
    output: kept(output),
  }));
  const record = `if(_failed is null, null, array(${table.columns.map((column, field) => asText(fieldName(field), column))}))`;
  const items = [...names].map(([sql, name]) => `${sql} as ${name}`);
  const name = await keep(`select _row, _aside, _failed, _unknown, ${record} as _record, ${items} from ${from}`);
  // Spark's hash passes over a null, and a sum of whole hashes would overflow.
  const hash = `xxhash64(${own.flatMap(({ value }) => [value.sql, `${value.sql} is null`])}, if(_aside, _record, null))`;
  const sums = ["true", IS_CLEAN].map((where) => {
    const parts = ["count(*)", "sum(shiftright(_hash, 32))", "bit_xor(_hash)"];
    return `concat_ws('-', ${parts.map((part) => `hex(${part} filter (where ${where}))`)})`;
  });
  const [[count, received, clean]] = await session.select(
    ["count(*)", ...sums],
    `(select _aside, ${hash} as _hash from ${name})`,
  );
  return {
    from: name,
    cells: own,
    count: Number(count),
    checksums: { received: String(received), clean: String(clean) },
  };
}

/** The columns of clean output, in its order. */
export function outputsOf(plan: Plan, cells: Cell[]): (StagedColumn & Cell)[] {
  const { contract, binding, source } = plan;
  const [own, fields] = [contract.columns.length, fieldsOf(contract).length];
  const ordered = [...cells.slice(0, own), ...cells.slice(fields), ...cells.slice(own, fields)];
  return cleanColumns(contract, binding, source.table).map((column, index) => ({ ...column, ...ordered[index] }));
}

/** An extra column keeps its type, unless it is text, which is trimmed. */
export function extraCells(plan: Plan, { columns }: Table): Cell[] {
  return keptExtras(plan).map(({ field }) => {
    const sql = `nullif(${SPARK.trim(asText(fieldName(field), columns[field]))}, '')`;
    const isString = isText(columns[field].type) && columns[field].stored === "string";
    return { value: { sql, places: 0 }, output: isString ? sql : fieldName(field) };
  });
}

const entriesOf = (list: string) => `explode(split(${list}, ','))`;
const checkOf = (entry: string) => `cast(substring_index(${entry}, ' ', 1) as int)`;

/** How many rows each check of the plan is listed for, and how many are set aside. */
export async function countFailures(session: Session, { from }: Batch) {
  const lists = ["_failed", "_unknown"].map(
    (list) =>
      `select '${list}' as list, ${checkOf("entry")} as which from (select ${entriesOf(list)} as entry from ${from} where ${list} is not null)`,
  );
  const all = [...lists, `select '_aside', 0 from ${from} where _aside`].join(" union all ");
  const rows = await session.select(["list", "which", "count(*)"], `(${all}) group by list, which`);
  const counts = new Map(rows.map(([list, which, count]) => [`${list} ${which}`, Number(count)]));
  const count = (list: string) => (check: number) => counts.get(`${list} ${check}`) ?? 0;
  return { failed: count("_failed"), unknown: count("_unknown"), setAside: count("_aside")(0) };
}

/** The sum of a `bigint` would overflow. */
export function sumOf({ sql, places }: Term): string {
  return places > 0 ? `sum(${sql})` : `sum(cast(${sql} as ${SPARK.types.whole}))`;
}

/** Fetches each check's first few failing rows, and has them worded as any engine's are. */
export async function examplesOf(
  { session, host, work }: { session: Session; host: Host; work: WorkFolder },
  { plan, table, isOrdered }: { plan: Plan; table: Table; isOrdered: boolean },
  { from }: Batch,
): Promise<Map<string, Example[]>> {
  const entries = `select _row, _record, ${entriesOf("_failed")} as entry from ${from} where _failed is not null`;
  const ranked = `select *, row_number() over (partition by ${checkOf("entry")} order by _row, _record) as place from (${entries})`;
  const rows = await session.select(
    [...table.columns.map((_, field) => `_record[${field}]`), "concat(coalesce(_row, 0), ' ', entry)"],
    `(${ranked}) where place <= ${EXAMPLES_KEPT} order by place`,
  );
  const { file } = work.temporary(0o600);
  writeFileSync(file, rows.map((row) => `${row.map((cell) => quoted(cell ?? ""))}\n`).join(""));
  const examples = wordFailures(host.disk, plan, { file, size: fstatSync(file).size, table });
  return isOrdered
    ? examples
    : new Map([...examples].map(([id, some]) => [id, some.map(({ message }) => ({ message }))]));
}

/** The rows that are set aside, as the other targets' quarantine tables have them. */
export function quarantineOf({ checks }: Plan, { columns }: Table, { from }: Batch): string {
  const ids = checks.map(({ id, onFail }) => (onFail === "warn" ? "null" : SPARK.text(id)));
  const reasons = `array_join(transform(split(_failed, ','), entry -> array(${ids})[${checkOf("entry")}]), ';')`;
  const record = `to_json(map_from_arrays(array(${columns.map(({ name }) => SPARK.text(name))}), _record))`;
  return `select _row, ${reasons} as _reasons, ${record} as _record from ${from} where _aside`;
}
