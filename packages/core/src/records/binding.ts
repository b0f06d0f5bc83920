import type { Column, Contract } from "../contract/model.ts";
import { looseName } from "../names.ts";
import { type JsonLayout, type Layout, repairOf } from "./layout.ts";

export const UNBOUND = -1;

/** Which of a source's fields each of the contract's columns is. */
export interface Binding {
  /** For each column, its field or `UNBOUND`. */
  fields: number[];
  /** For each column, the other JSON keys that name it, which stand in where a record lacks its own. */
  standIns: number[][];
  /** The columns that more than one field could be, with those fields. */
  doubled: { column: number; fields: number[] }[];
  /** The fields that the contract does not name, under names that differ from all others in clean output. */
  extras: { field: number; name: string }[];
  /** The fields whose place a derived column of the same name takes. */
  replaced: number[];
}

/** For each column, the fields that match it best: by its name, else by an alias, else by either loosely. */
export function matchColumns(columns: readonly Column[], names: readonly (string | undefined)[]): number[][] {
  const matches = columns.map((): number[] => []);
  const free = new Set(names.flatMap((name, field) => (name === undefined ? [] : [field])));
  const match = (wanted: (column: Column) => string[], form: (name: string) => string) => {
    if (matches.every((fields) => fields.length > 0)) return;
    const byName = new Map<string, number[]>();
    for (const field of free) {
      const key = form(names[field] ?? "");
      byName
        .set(key, byName.get(key) ?? [])
        .get(key)
        ?.push(field);
    }
    for (const [index, column] of columns.entries()) {
      if (matches[index].length > 0) continue;
      const found = wanted(column).map((name) => byName.get(form(name))?.filter((field) => free.has(field)) ?? []);
      matches[index] = found.find((fields) => fields.length > 0) ?? [];
      for (const field of matches[index]) free.delete(field);
    }
  };
  match(({ name }) => [name], String);
  match(({ aliases }) => aliases, String);
  match(({ name, aliases }) => [name, ...aliases], looseName);
  return matches;
}

/** Gives out names that differ from those taken: `note`, then `note_2`. An empty one is named for its position. */
export function nameGiver(taken: Iterable<string>): (name: string, field: number) => string {
  const copies = new Map([...taken].map((name) => [name, 1]));
  return (name, field) => {
    const stem = name || `column_${field + 1}`;
    let given = stem;
    for (let copy = copies.get(stem) ?? 0; copies.has(given); copies.set(stem, copy)) given = `${stem}_${++copy}`;
    copies.set(given, 1);
    return given;
  };
}

export function bind({ columns, derived }: Contract, layout: Layout): Binding {
  const added = new Set(repairOf(layout));
  const names = layout.names.map((name, field) => (added.has(field) ? undefined : name));
  // Each JSON record has keys of its own, so two spellings of one are no doubled column.
  const matches = matchColumns(columns, names).map((fields) => ("paths" in layout ? fields.slice(0, 1) : fields));
  const bound = new Set(matches.flat());
  const derivedNames = new Set(derived.map(({ name }) => name));
  const isPart = "paths" in layout ? partOfColumn(layout.paths, bound) : () => false;
  const others = layout.names.flatMap((_, field) =>
    bound.has(field) || added.has(field) || isPart(field) ? [] : [field],
  );
  const giveName = nameGiver([...columns.map(({ name }) => name), ...derivedNames]);
  return {
    fields: matches.map((fields) => fields[0] ?? UNBOUND),
    standIns: "paths" in layout ? standInsOf(columns, layout, bound, matches) : columns.map(() => []),
    doubled: matches.flatMap((fields, column) => (fields.length > 1 ? [{ column, fields }] : [])),
    extras: others
      .filter((field) => !derivedNames.has(layout.names[field]))
      .map((field) => ({ field, name: giveName(layout.names[field], field) })),
    replaced: others.filter((field) => derivedNames.has(layout.names[field])),
  };
}

/** A value moves only within its object, or to the top. */
function standInsOf(columns: readonly Column[], { names, paths }: JsonLayout, bound: Set<number>, matches: number[][]) {
  const holderOf = (field: number) => JSON.stringify(paths[field].slice(0, -1));
  const standIns = columns.map((): number[] => []);
  const owners = new Map(
    columns.flatMap(({ name, aliases }, column) =>
      [name, ...aliases].map((each) => [looseName(each), column] as const),
    ),
  );
  for (const [field, name] of names.entries()) {
    const column = owners.get(looseName(name));
    if (column === undefined || bound.has(field) || matches[column].length === 0) continue;
    if (["[]", holderOf(field)].includes(holderOf(matches[column][0]))) standIns[column].push(field);
  }
  return standIns;
}

/** An object that holds a column, or a key inside a column, is no extra column. */
function partOfColumn(paths: string[][], bound: Set<number>): (field: number) => boolean {
  const prefixes = (path: string[]) => path.slice(1).map((_, i) => JSON.stringify(path.slice(0, i + 1)));
  const columns = new Set([...bound].map((field) => JSON.stringify(paths[field])));
  const holders = new Set(paths.flatMap(prefixes));
  return (field) =>
    holders.has(JSON.stringify(paths[field])) || prefixes(paths[field]).some((prefix) => columns.has(prefix));
}
