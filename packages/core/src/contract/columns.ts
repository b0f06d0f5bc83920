import * as z from "zod/mini";
import { isNull, logic, not } from "../expression/build.ts";
import type { Expression } from "../expression/tree.ts";
import { suggest } from "../names.ts";
import type { ColumnRule } from "../rules/define.ts";
import { COLUMN_RULES } from "../rules/registry.ts";
import { readerFor } from "../spelling/value.ts";
import { COLUMN_TYPES, isNumber, isTime } from "../values/types.ts";
import { code, listed } from "../wording.ts";
import { contradictionsIn } from "./contradictions.ts";
import type { Entry } from "./document.ts";
import { type Draft, FAULTY } from "./draft.ts";
import type { Action, Column } from "./model.ts";
import { about, action, flag, names, orYesNo, text } from "./options.ts";
import { isBlank, readValue, Section } from "./section.ts";

const RULES: readonly ColumnRule[] = COLUMN_RULES;

export const COLUMN_KEYS = {
  type: about("What its values are read as. The default is `string`.", z.enum(COLUMN_TYPES)),
  unique: about(
    "`true` flags every copy of a value. `keep_first` keeps the first copy that passes its other rules.",
    orYesNo(z.literal([true, false, "keep_first"])),
  ),
  ...Object.fromEntries(RULES.map(({ key, option }) => [key, option])),
  determined_by: about(
    "Another column. A value fails if most rows with the same value there agree on a different one.",
    text,
  ),
  normalize: about(
    "The letter case that text is changed to before its rules run.",
    z.enum(["lower", "upper", "title"]),
  ),
  trim: about("Whether white space around a value is dropped. The default is `true`.", flag),
  aliases: about("Other headers that the column may have.", names),
  may_be_absent: about("A batch without the column is not blocked, and its values are missing.", flag),
  pii: about("Keeps its values out of the report.", flag),
  description: about("What the column holds.", text),
  on_fail: about(
    "The action of all its rules, or a mapping from a rule's key to its action.",
    z.union([action, z.record(z.string(), action)]),
  ),
};

type ColumnSection = Section<typeof COLUMN_KEYS>;

/** What it returns is to be called once every column is known. */
export function readColumn({ key: name, place, node }: Entry, draft: Draft): (() => void) | undefined {
  if (node.kind !== "map" && !isBlank(node)) {
    const type = COLUMN_TYPES.find((known) => node.kind === "scalar" && known === node.value) ?? "string";
    draft.problems.add(node.place, "a column must be a mapping", `Write ${code(`${name}: { type: ${type} }`)}.`);
  }
  const section = new Section(node, COLUMN_KEYS, draft.problems);
  const type = section.has("type") ? section.get("type") : "string";
  const actionOf = readActions(section, draft.onFail);
  const column: Column = {
    name,
    type: type ?? "string",
    normalize: section.get("normalize"),
    trim: section.get("trim") ?? true,
    aliases: section.get("aliases") ?? [],
    mayBeAbsent: section.get("may_be_absent") ?? false,
    pii: section.get("pii") ?? false,
    description: section.get("description"),
    onBadType: actionOf("type") === "block" ? "block" : "quarantine",
    constraints: {},
  };
  const value: Expression = type ? { kind: "column", type, index: draft.columns.length } : FAULTY;
  draft.columns.push(column);
  draft.addField(name, place, value);
  draft.claimId(`${name}.type`, place);
  for (const alias of column.aliases) draft.claimHeader(alias, name, section.placeOf("aliases"));
  if (!type) return undefined;

  if (column.normalize && type !== "string") refuseType(section, "normalize", ["string"], column);
  column.format = readSpelling(section, column);
  addRules(section, column, value, actionOf, draft);
  for (const { key, message } of contradictionsIn(column)) section.refuse(key, message);
  return () => addDependency(section, column, value, actionOf("determined_by"), draft);
}

function addDependency(section: ColumnSection, column: Column, value: Expression, onFail: Action, draft: Draft): void {
  const group = section.parse("determined_by", (name) => draft.field(name));
  if (!group || group.value === FAULTY) return;
  const { name } = column;
  if (group.name === name) {
    section.refuse("determined_by", `${code(name)} cannot be determined by itself`);
    return;
  }
  column.constraints.determined_by = group.name;
  const key = [
    { name: group.name, value: group.value },
    { name, value },
  ];
  const where = logic(not(isNull(group.value)), "and", not(isNull(value)));
  const named = { id: `${name}.determined_by`, column: name, dimension: "consistency", onFail } as const;
  const groupType = draft.columns[group.index].type;
  draft.addRule({ kind: "determined", ...named, key, groupType, where }, section.placeOf("determined_by"));
}

/** In JSON, `user` holds `user.email`, so each shows the other's values. */
export function spreadPii(columns: Column[]): void {
  const holdersOf = ({ name }: Column) => name.split(".").map((_, i, keys) => keys.slice(0, i + 1).join("."));
  const declared = columns.filter(({ pii }) => pii);
  const [names, holders] = [new Set(declared.map(({ name }) => name)), new Set(declared.flatMap(holdersOf))];
  for (const column of columns)
    column.pii = holders.has(column.name) || holdersOf(column).some((name) => names.has(name));
}

function hasSpelling({ type }: Pick<Column, "type">): boolean {
  return isNumber(type) || isTime(type);
}

function readSpelling(section: ColumnSection, { type }: Column): string | undefined {
  if (!isNumber(type) && !isTime(type)) return undefined;
  const format = section.read("format", text);
  const reader =
    format !== undefined && section.problems.attempt(section.placeOf("format"), () => readerFor(type, format));
  return reader ? format : undefined;
}

function addRules(
  section: ColumnSection,
  column: Column,
  value: Expression,
  actionOf: (key: string) => Action,
  draft: Draft,
): void {
  const named = (key: string) => ({ id: `${column.name}.${key}`, column: column.name, onFail: actionOf(key) });
  for (const { key, option, appliesTo, dimension, declare } of RULES) {
    if (!section.has(key) || (key === "format" && hasSpelling(column))) continue;
    const place = section.placeOf(key);
    const given = appliesTo.includes(column.type)
      ? section.read(key, option)
      : refuseType(section, key, appliesTo, column);
    const lowered = given !== undefined && draft.problems.attempt(place, () => declare(given, column, value));
    if (lowered) draft.addRule({ kind: "row", ...named(key), dimension, ...lowered }, place);
  }
  const unique = section.get("unique");
  if (!unique) return;
  column.constraints.unique = unique;
  const [key, keepFirst] = [[{ name: column.name, value }], unique === "keep_first"];
  draft.addRule(
    { kind: "unique", ...named("unique"), dimension: "uniqueness", key, keepFirst },
    section.placeOf("unique"),
  );
}

function refuseType(section: ColumnSection, key: string, types: readonly string[], { name, type }: Column): undefined {
  const fits = `It is for ${listed(types.map(code))} columns.`;
  const hint = section.has("type") ? fits : `${fits} A column is text unless it has a \`type\`.`;
  return section.refuse(key, `${code(key)} does not apply to the ${type} column ${code(name)}`, hint);
}

/** The action of each of a column's rules, by its key. */
function readActions(section: ColumnSection, fallback: Action): (key: string) => Action {
  const node = section.node("on_fail");
  if (node?.kind !== "map") {
    const forAll = section.read("on_fail", action) ?? fallback;
    return () => forAll;
  }
  const declared = [
    "type",
    ...["unique", "determined_by", ...RULES.map(({ key }) => key)].filter((key) => section.has(key)),
  ];
  const type = section.get("type") ?? "string";
  const actions = new Map<string, Action | undefined>();
  for (const { key, place, node: given } of node.entries.values()) {
    actions.set(key, readValue(key, given, action, section.problems));
    if (!declared.includes(key)) {
      section.problems.add(place, `the column has no rule ${code(key)}`, suggest(key, declared));
    } else if (key === "format" && hasSpelling({ type })) {
      section.problems.add(
        place,
        "a value in another spelling fails `type`, not `format`",
        "Set the action of `type`.",
      );
    } else if (key === "type" && actions.get(key) === "warn") {
      const hint = "A value that is not of its type cannot be published. Use `quarantine` or `block`.";
      section.problems.add(given.place, "`type` cannot be lowered to `warn`", hint);
    }
  }
  return (key) => actions.get(key) ?? fallback;
}
