// A contract as ODCS 3.1. What the standard cannot say is kept where it allows extensions, so nothing is lost.

import { readText } from "../../contract/document.ts";
import type { Column, Contract, Rule } from "../../contract/model.ts";
import { Problems } from "../../contract/problems.ts";
import * as decimal from "../../values/decimal.ts";
import { type ColumnType, isNumber, isTime } from "../../values/types.ts";
import { printValue } from "../../vector/print.ts";
import { Part } from "../part.ts";
import { BOUNDS } from "../values.ts";
import { toYaml } from "../write.ts";
import { keysOf, OWN } from "./own-keys.ts";
import { toSearch } from "./patterns.ts";
import { TEXT_FORMATS } from "./property.ts";

type Keys = Record<string, unknown>;

export interface Converted {
  text: string;
  /** The rules and settings that only Rowgate will read from it. */
  unsaid: string[];
}

const LOGICAL_TYPES: Partial<Record<ColumnType, string>> = {
  ...{ string: "string", integer: "integer", decimal: "number" },
  ...{ boolean: "boolean", date: "date", timestamp: "timestamp" },
};

const SAID_ELSEWHERE = ["$schema", "dataset", "description", "owner", "columns", "checks"];

export function toOdcs(contract: Contract): Converted {
  const written = new Part(readText(contract.text, "contract", new Problems()));
  const unsaid: string[] = [];
  const keep = (keys: Keys, prefix: string) => {
    const kept = Object.keys(keys).filter((key) => keys[key] !== undefined);
    unsaid.push(...kept.map((key) => prefix + key));
    return kept.length > 0 ? [{ property: OWN, value: keys }] : undefined;
  };

  const settings = settingsOf(written, contract);
  const onFail = written.get("on_fail")?.text() ?? "quarantine";
  const customProperties = keep(settings, "");
  const columns = new Map(
    written
      .need("columns")
      .entries()
      .map((part) => [part.key, part]),
  );
  const properties = contract.columns.map((column) => {
    const part = columns.get(column.name);
    const { property, rest } = propertyOf(column, part?.kind === "map" ? keysOf(part) : {});
    return { ...property, customProperties: keep(rest, `${column.name}.`) };
  });
  const rules = new Map(contract.rules.map((rule) => [rule.id, rule]));
  const quality = written.list("checks").flatMap((check): Keys[] => {
    const name = check.need("name").text();
    const standard = libraryRulesOf(rules.get(name), contract, onFail);
    if (standard) return standard;
    unsaid.push(name);
    return [{ name, type: "custom", engine: OWN, implementation: keysOf(check) }];
  });

  const { dataset, description, owner, sla } = contract;
  const table = {
    name: dataset,
    description,
    properties,
    quality: quality.length > 0 ? quality : undefined,
    customProperties,
  };
  const text = toYaml({
    ...{ apiVersion: "v3.1.0", kind: "DataContract", id: dataset, name: dataset, version: "1.0.0", status: "active" },
    team: owner === undefined ? undefined : { members: [{ username: owner, role: "Owner" }] },
    schema: [table],
    slaProperties: sla && "everySeconds" in sla ? [frequencyOf(sla.everySeconds)] : undefined,
  });
  return { text, unsaid };
}

/** Where Rowgate's defaults differ from how ODCS is read, they are written out. */
function settingsOf(written: Part, { allowEmpty, allowAbsentKeys, allowUnevenFiles, sla }: Contract): Keys {
  const given = Object.entries(keysOf(written)).filter(([key]) => !SAID_ELSEWHERE.includes(key));
  const { on_fail = "quarantine", ...others }: Keys = Object.fromEntries(given);
  return {
    on_fail: on_fail === "block" ? undefined : on_fail,
    ...others,
    allow_absent_keys: allowAbsentKeys || undefined,
    allow_uneven_files: allowUnevenFiles ? undefined : false,
    allow_empty: allowEmpty ? undefined : false,
    sla: sla && "everySeconds" in sla ? undefined : others.sla,
  };
}

function frequencyOf(seconds: number): Keys {
  const units = Object.entries({ d: 86_400, h: 3600, min: 60 });
  const [unit, size] = units.find(([, size]) => seconds % size === 0) ?? ["s", 1];
  return { property: "frequency", value: seconds / size, unit };
}

/** `rest` is what is left of the column's keys once the standard has said all that it can. */
function propertyOf(column: Column, keys: Keys): { property: Keys; rest: Keys } {
  const { name, type, constraints, description } = column;
  const rest: Keys = { ...keys, type: undefined, description: undefined, required: undefined, pii: undefined };
  const say = <Said>(key: string, said: Said | undefined) => {
    if (said !== undefined) rest[key] = undefined;
    return said;
  };
  const spell = (value: decimal.Decimal) => (isNumber(type) ? exactNumber(value) : printValue(value, type));
  // A value beside a `format` is read in that spelling, so only its own text is sure to mean the same again.
  const isPlain = column.format === undefined || !isNumber(type);
  const options: Keys = {};
  for (const [option, [key]] of Object.entries(BOUNDS)) {
    const bound = constraints[key];
    options[option] = say(key, bound && isPlain ? (column.format ? String(keys[key]) : spell(bound)) : undefined);
  }
  if (type === "string") {
    options.minLength = say("min_length", constraints.min_length);
    options.maxLength = say("max_length", constraints.max_length);
    options.pattern = say("pattern", constraints.pattern && toSearch(constraints.pattern));
    options.format = say("format", Object.entries(TEXT_FORMATS).find(([, own]) => own === constraints.format)?.[0]);
  }
  if (isTime(type)) options.format = say("format", column.format);
  const { scale, references, values } = constraints;
  options.multipleOf = say("scale", scale !== undefined && scale <= 6 ? Number(`1e-${scale}`) : undefined);
  const target = references && `${references.table}.${references.column}`;
  const isListable = values && isPlain && !values.some((value) => value === "");
  const validValues = say("values", isListable ? keys.values : undefined);
  const property = {
    name,
    logicalType: LOGICAL_TYPES[type],
    physicalType: type === "json" ? "json" : undefined,
    description,
    required: constraints.required,
    unique: say("unique", constraints.unique === true || undefined),
    classification: column.pii ? "restricted" : undefined,
    logicalTypeOptions: Object.values(options).some((option) => option !== undefined) ? options : undefined,
    relationships: say("references", target && /^[a-z_]\w*\.[a-z_]\w*$/i.test(target) ? [{ to: target }] : undefined),
    quality: validValues ? [{ metric: "invalidValues", arguments: { validValues }, mustBe: 0 }] : undefined,
  };
  return { property, rest };
}

/** The standard's numbers are JSON's, which hold only so many digits. */
function exactNumber(value: decimal.Decimal): number | undefined {
  const text = decimal.print(decimal.reduce(value));
  return String(Number(text)) === text ? Number(text) : undefined;
}

function libraryRulesOf(rule: Rule | undefined, { columns }: Contract, usual: string): Keys[] | undefined {
  if (!rule) return undefined;
  const severity = { warn: "warning", block: "error", quarantine: undefined }[rule.onFail];
  const about = { name: rule.id, description: rule.description, severity };
  if (rule.kind === "unique" && !rule.keepFirst && !rule.where && (severity || usual === "quarantine")) {
    const properties = rule.key.map(({ name }) => name);
    const isGiven = properties.every((name) => columns.some((column) => column.name === name));
    return isGiven ? [{ ...about, metric: "duplicateValues", arguments: { properties }, mustBe: 0 }] : undefined;
  }
  if (rule.kind !== "metric" || rule.measure.metric !== "row_count" || rule.vsAverage || rule.over === "clean")
    return undefined;
  const { min, max } = rule;
  const isExact = min && max && decimal.compare(min, max) === 0;
  // Tools disagree on whether `mustBeBetween` holds its ends, so a range is two rules.
  const bounds = Object.entries(isExact ? { mustBe: min } : { mustBeGreaterOrEqualTo: min, mustBeLessOrEqualTo: max });
  return bounds.flatMap(([operator, bound]) =>
    bound ? { ...about, metric: "rowCount", [operator]: decimal.toNumber(bound) } : [],
  );
}
