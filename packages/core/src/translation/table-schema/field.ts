import type { ColumnType } from "../../values/types.ts";
import { code } from "../../wording.ts";
import type { Part } from "../part.ts";
import { named, quotedName, quotedText, rowsWhere } from "../sql.ts";
import type { Translation } from "../translation.ts";
import { BOUNDS, boundTime, checkJson, JSON_KINDS, sizeOf, TIME_OF_DAY } from "../values.ts";

const NUMBER = String.raw`[-+]?\d+(\.\d+)?`;

/** A type that Rowgate lacks is text of a certain shape. */
const TYPES: Record<string, { type?: ColumnType; shape?: string }> = {
  string: {},
  any: {},
  integer: { type: "integer" },
  year: { type: "integer" },
  number: { type: "decimal" },
  boolean: {},
  date: { type: "date" },
  datetime: { type: "timestamp" },
  time: { shape: TIME_OF_DAY },
  yearmonth: { shape: String.raw`\d{4}-(0[1-9]|1[0-2])` },
  duration: { shape: String.raw`-?P(([\d.]+[YMWD])+(T([\d.]+[HMS])+)?|T([\d.]+[HMS])+)` },
  object: { type: "json", shape: JSON_KINDS.object },
  geojson: { type: "json", shape: JSON_KINDS.object },
  array: { type: "json", shape: JSON_KINDS.array },
  geopoint: {},
  list: {},
};

const TEXT_FORMATS = { email: "email", uri: "url", uuid: "uuid" };
const BOOLEANS = { trueValues: ["true", "True", "TRUE", "1"], falseValues: ["false", "False", "FALSE", "0"] };

const STRFTIME: Record<string, string> = {
  ...{ "%Y": "yyyy", "%y": "yy", "%m": "M", "%d": "d", "%b": "MMM", "%B": "MMMM", "%a": "EEE" },
  ...{ "%H": "H", "%I": "h", "%p": "a", "%M": "mm", "%S": "ss", "%f": "SSS", "%z": "XXX" },
};

interface Field {
  part: Part;
  name: string;
  kind: string;
  into: Translation;
}

export function readField(part: Part, into: Translation, optional: boolean): void {
  const [name, kind] = [part.need("name").text(), part.get("type")?.text() ?? "string"];
  const { type, shape } = part.get("type")?.among(TYPES) ?? {};
  const isOwnBoolean = kind === "boolean" && !part.get("trueValues") && !part.get("falseValues");
  const description = part.get("description")?.text();
  into.addColumn(name, part, {
    type: isOwnBoolean ? "boolean" : type,
    may_be_absent: optional || undefined,
    description,
  });
  const field = { part, name, kind, into };
  if (!isOwnBoolean) into.rule(`${name}.format`, part.get("format") ?? part, () => readFormat(field, shape));
  const constraints = [...(part.get("constraints")?.entries() ?? []), ...part.entries().filter(isRule)];
  for (const constraint of constraints)
    into.rule(`${name}.${constraint.key}`, constraint, () => constrain(field, constraint));
}

function isRule({ key }: Part): boolean {
  return ["categories", "arrayItem", "missingValues"].includes(key);
}

function readFormat({ part, name, kind, into }: Field, shape: string | undefined): void {
  const given = part.get("format");
  const format = given?.text().replace(/^fmt:/, "") ?? "default";
  if (kind === "date" || kind === "datetime") {
    if (format === "default") into.constrain(name, { format: kind === "date" ? "yyyy-MM-dd" : undefined });
    else if (given && format !== "any") into.constrain(name, { format: datePattern(given, format) });
  } else if (kind === "number" || kind === "integer") {
    if (part.flag("bareNumber") === false) throw part.refusal("text around a number is not dropped");
    const [group = "", point = "."] = ["groupChar", "decimalChar"].map((key) => part.get(key)?.text());
    into.constrain(name, { format: `1${group}234${point}56` });
  } else if (kind === "boolean") {
    const values = Object.entries(BOOLEANS).flatMap(([key, usual]) => part.get(key)?.texts() ?? usual);
    into.constrain(name, { values });
  } else if (kind === "geopoint") checkPoint(name, given?.among(POINTS) ?? POINTS.default, into);
  else if (kind === "list" && (part.get("itemType")?.text() ?? "string") !== "string") {
    throw part.refusal("the items of a list are not typed");
  } else if (given && format !== "default" && format !== "topojson") {
    if (kind !== "string") throw given.refusal(`a ${code(kind)} is read only in its default format`);
    into.constrain(name, { format: given.among(TEXT_FORMATS) });
  } else into.constrain(name, { pattern: shape });
}

/** How each format of a point gives its longitude and latitude, as SQL on the cell's text. */
const POINTS: Record<string, (cell: string) => string[]> = {
  default: (cell) => [1, 3].map((n) => `regexp_extract(${cell}, '^(${NUMBER}) *, *(${NUMBER})$', ${n})`),
  array: (cell) => [0, 1].map((n) => `(try_cast(${cell} as json) ->> ${n})`),
  object: (cell) => ["lon", "lat"].map((key) => `(try_cast(${cell} as json) ->> '${key}')`),
};

function checkPoint(name: string, partsOf: (cell: string) => string[], into: Translation): void {
  const cell = quotedName(name);
  const [lon, lat] = partsOf(cell).map((text) => `abs(try_cast(${text} as double))`);
  const sql = rowsWhere(`${cell} is not null and (${lon} <= 180 and ${lat} <= 90) is not true`);
  into.check({ sql, dimension: "validity" });
}

function datePattern(part: Part, format: string): string {
  // Parts with nothing between them can be told apart only by their full width.
  const isPacked = /%.%/.test(format);
  return format.replace(/%.|[a-z]+/gi, (token) => {
    if (token[0] !== "%") return `'${token}'`;
    const pattern = part.among(STRFTIME, token);
    return isPacked && /^[MdHh]$/.test(pattern) ? pattern.repeat(2) : pattern;
  });
}

function constrain({ part, name, kind, into }: Field, constraint: Part): void {
  const { key } = constraint;
  if (Object.hasOwn(BOUNDS, key)) {
    const [bound, comparison] = BOUNDS[key];
    if (kind === "time") boundTime(name, comparison, constraint, into);
    else if (kind === "yearmonth")
      into.check({ expect: `${named(name)} ${comparison} ${quotedText(constraint.text())}` });
    else into.constrain(name, { [bound]: constraint.value });
  } else if (key === "required" || key === "unique") {
    into.constrain(name, { [key]: part.need("constraints").flag(key) || undefined });
  } else if (key === "minLength" || key === "maxLength") {
    const [bound, comparison] = key === "minLength" ? ["min_length", ">="] : ["max_length", "<="];
    if (kind !== "array" && kind !== "object") into.constrain(name, { [bound]: constraint.value });
    else checkJson(name, into, (json) => `${sizeOf(kind, json)} ${comparison} ${constraint.number()}`);
  } else if (key === "pattern") {
    if (into.lacks(name, "pattern")) into.constrain(name, { pattern: constraint.text() });
    else into.check({ expect: `matches(${named(name)}, ${quotedText(constraint.text())})` });
  } else if (key === "enum" || key === "categories") {
    const values = constraint.items().map((item) => (item.kind === "map" ? item.need("value") : item).text());
    if (into.lacks(name, "values")) into.constrain(name, { values });
    else into.check({ expect: `${named(name)} in (${values.map((value) => into.literal(name, value)).join(", ")})` });
  } else if (key === "arrayItem") constrainItems(name, constraint, into);
  else if (key === "missingValues") {
    if (constraint.texts().some(Boolean))
      throw constraint.refusal("missing values are the whole table's, not a field's");
  } else throw constraint.refusal("Rowgate has no such constraint");
}

function constrainItems(name: string, item: Part, into: Translation): void {
  const constraints = item.get("constraints");
  if ((item.get("type")?.text() ?? "string") !== "string" || constraints?.entries().some(({ key }) => key !== "enum")) {
    throw item.refusal("only an `enum` of texts is checked inside an array");
  }
  const allowed = constraints?.get("enum")?.texts().map(quotedText);
  if (allowed) checkJson(name, into, (json) => `list_has_all([${allowed.join(", ")}], ${json} ->> '$[*]')`);
}
