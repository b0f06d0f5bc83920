// Puts a batch's rows in the table, in each of the modes.

import { type Contract, code, fieldsOf, listed, looseName, RowgateError, suggest } from "@rowgate/core";
import { identifier } from "../identifier.ts";
import type { Mode } from "./mode.ts";
import type { CsvFile, Definition, Pair, Target } from "./target.ts";

/** Makes the table if there is none. Its own further columns get their defaults. */
export async function pairColumns(target: Target, contract: Contract, names: string[]): Promise<Pair[]> {
  const known = new Map(fieldsOf(contract).map((field) => [field.name, field]));
  const fields = names.map((name) => ({
    name,
    type: known.get(name)?.type ?? "string",
    pii: known.get(name)?.pii ?? false,
  }));
  await target.create(
    target.table,
    fields.map(({ name, type }) => [name, target.types[type]]),
  );
  const columns = await target.columnsOf(target.table);
  const others = columns.filter(({ name }) => !names.includes(name));
  return fields.map((field) => {
    const alike = others.filter(({ name }) => looseName(name) === looseName(field.name));
    const column = columns.find(({ name }) => name === field.name) ?? (alike.length === 1 ? alike[0] : undefined);
    if (column) return { ...field, column };
    const hint = known.has(field.name)
      ? suggest(
          field.name,
          others.map(({ name }) => name),
        )
      : "Add it to the table, or set `extra_columns: drop` in the contract.";
    throw new RowgateError({ message: `${target.shown} has no column ${code(field.name)}`, hint });
  });
}

export function definitionsOf(columns: Definition[]): string {
  return columns.map(([name, type]) => `${identifier(name)} ${type}`).join(", ");
}

export function namesOf(pairs: Pair[]): string {
  return pairs.map(({ column }) => identifier(column.name)).join(", ");
}

/** `matching` is a condition on the table as `t`, which holds for the rows that took the place of others. */
export async function write(
  target: Target,
  mode: Mode,
  pairs: Pair[],
  clean: CsvFile,
): Promise<{ replaced: number; matching?: string }> {
  const table = target.nameOf(target.table);
  if (mode.name === "replace" || mode.name === "partition") await refuseCascades(target, mode);
  if (mode.name === "append" || mode.name === "replace") {
    // Unlike `truncate`, it lets readers go on seeing the old rows until the commit.
    const replaced = mode.name === "replace" ? await target.run(`delete from ${table}`) : 0;
    await target.append(pairs, clean);
    return { replaced };
  }
  const by = pairs.filter(({ name }) => mode.by.includes(name));
  const staged = await target.stage(pairs, clean, by);
  const keys = by.map(({ column }) => identifier(column.name));
  const equal = await joinOn(target, staged, keys);
  const matching = `exists (select 1 from ${staged} as s where ${equal})`;
  const insert = `insert into ${table} (${namesOf(pairs)}) select`;
  if (mode.name === "partition") {
    const replaced = await target.run(`delete from ${table} as t where ${matching}`);
    await target.run(`${insert} ${namesOf(pairs)} from ${staged}`);
    return { replaced, matching };
  }
  const keyless = await target.rows(
    `select 1 from ${staged} where ${keys.map((key) => `${key} is null`).join(" and ")} limit 1`,
  );
  if (keyless.length > 0) {
    const message = `a clean row has no ${listed(mode.by.map(code), "or")} to upsert by`;
    throw new RowgateError({ message, hint: "Make the key `required`, so that such rows are set aside." });
  }
  // Neither step needs a unique index, and an updated row keeps its other columns and whatever refers to it.
  const changed = pairs.length > by.length ? pairs.filter((pair) => !by.includes(pair)) : pairs;
  const settings = changed.map(({ column }) => `${identifier(column.name)} = s.${identifier(column.name)}`);
  const replaced = await target.run(
    `update ${table} as t set ${settings.join(", ")} from ${staged} as s where ${equal}`,
  );
  // A join, where `not exists` would have SQLite scan a table that has no index once for each row.
  const present = `(select distinct ${keys.join(", ")} from ${table} as t where ${matching})`;
  const values = pairs.map(({ column }) => `s.${identifier(column.name)}`).join(", ");
  const isNew = keys.map((key) => `t.${key} is null`).join(" and ");
  await target.run(`${insert} ${values} from ${staged} as s left join ${present} as t on ${equal} where ${isNew}`);
  return { replaced, matching };
}

/** Only `=` lets PostgreSQL use the table's index, so nulls are matched only in a column that has some. */
async function joinOn(target: Target, staged: string, keys: string[]): Promise<string> {
  const conditions = [];
  for (const key of keys) {
    const hasNull = (await target.rows(`select 1 from ${staged} where ${key} is null limit 1`)).length > 0;
    conditions.push(hasNull ? target.same(`t.${key}`, `s.${key}`) : `t.${key} = s.${key}`);
  }
  return conditions.join(" and ");
}

/** A table that refers to itself would lose rows of its other partitions, and none that `replace` keeps. */
async function refuseCascades(target: Target, mode: Mode): Promise<void> {
  const tables = (await target.cascades()).flatMap(({ name, isOwn }) => (isOwn && mode.name === "replace" ? [] : name));
  if (tables.length === 0) return;
  const message = `deleting rows of ${target.shown} would also delete or change those of ${listed(tables.map(code))}`;
  throw new RowgateError({ message, hint: "Use `--mode upsert`, which keeps the rows that others refer to." });
}
