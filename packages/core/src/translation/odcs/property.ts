import { looseName, suggest } from "../../names.ts";
import { type ColumnType, isNumber, isTime } from "../../values/types.ts";
import type { Part } from "../part.ts";
import { named, quotedText, typeNamed } from "../sql.ts";
import type { Translation } from "../translation.ts";
import { BOUNDS, boundTime, checkJson, JSON_KINDS, sizeOf, TIME_OF_DAY } from "../values.ts";
import { toWhole } from "./patterns.ts";

export const ELEMENT_KEYS = `id name physicalName logicalType physicalType description businessName
  authoritativeDefinitions tags customProperties properties relationships quality`;

const PROPERTY_KEYS = `${ELEMENT_KEYS} primaryKey primaryKeyPosition logicalTypeOptions required unique partitioned
  partitionKeyPosition classification encryptedName transformSourceObjects transformLogic transformDescription
  examples criticalDataElement items`;

const TYPES: Record<string, ColumnType> = {
  ...{ string: "string", integer: "integer", number: "decimal", boolean: "boolean" },
  ...{ date: "date", timestamp: "timestamp", time: "string", object: "json", array: "json" },
};

export const TEXT_FORMATS = {
  email: "email",
  uuid: "uuid",
  uri: "url",
  hostname: "hostname",
  ipv4: "ipv4",
  ipv6: "ipv6",
};

export interface Property {
  part: Part;
  column: string;
  /** The column of the object that holds it. */
  parent?: string;
}

/** Data and queries use the physical name. */
export function columnOf(property: Part): string {
  return (property.get("physicalName") ?? property.need("name")).text();
}

/** Adds its column, and a dotted one for each property inside it. */
export function declareProperty(part: Part, into: Translation, parent?: string): Property[] {
  part.allowOnly(PROPERTY_KEYS);
  const name = part.need("name").text();
  const column = parent === undefined ? columnOf(part) : `${parent}.${columnOf(part)}`;
  const labels = [...part.list("classification"), ...part.list("tags")].map((label) => label.text());
  const keys = {
    type: typeOf(part),
    aliases: parent === undefined && looseName(name) !== looseName(column) ? [name] : undefined,
    pii: labels.some((label) => /^(pii|restricted|confidential|sensitive)\b(?!.false)/i.test(label)) || undefined,
    description: part.get("description")?.text(),
  };
  into.addColumn(column, part, keys, { optional: parent !== undefined });
  return [
    { part, column, parent },
    ...part.list("properties").flatMap((inner) => declareProperty(inner, into, column)),
  ];
}

function typeOf(part: Part): ColumnType {
  const written = part.get("physicalType")?.text();
  const physical = written === undefined ? undefined : typeNamed(written);
  const logical = part.get("logicalType")?.among(TYPES) ?? physical ?? "string";
  // Version 3.0 has no logical type for a timestamp, a time or a database's own scalar, and takes the nearest.
  if (logical === "date" && physical === "timestamp") return physical;
  if (logical === "date" && /^time\b/i.test(written ?? "")) return "string";
  const isScalar =
    part.get("logicalType")?.text() === "object" && !part.get("properties") && !part.get("logicalTypeOptions");
  return isScalar ? (physical ?? logical) : logical;
}

export function readProperty({ part, column, parent }: Property, into: Translation): void {
  const kind = part.get("logicalType")?.text();
  const rule = (key: string, write: () => void) => into.rule(`${column}.${key}`, part.get(key) ?? part, write);
  if (part.flag("required")) {
    rule("required", () => {
      into.reads(column);
      if (parent === undefined) into.constrain(column, { required: true });
      else into.check({ expect: `${named(column)} is not null`, where: `${named(parent)} is not null` });
    });
  }
  if (part.flag("unique")) rule("unique", () => into.constrain(column, { unique: true }));
  if (kind === "time") rule("logicalType", () => into.constrain(column, { pattern: TIME_OF_DAY }));
  if ((kind === "array" || kind === "object") && into.typeOf(column) === "json" && parent === undefined) {
    rule("logicalType", () => into.constrain(column, { pattern: JSON_KINDS[kind] }));
  }
  const items = part.get("items");
  if (items && hasRules(items)) {
    rule("items", () => {
      throw items.refusal("rules are not checked inside an array");
    });
  }
  const options = part.get("logicalTypeOptions");
  if (!options) return;
  for (const option of options.entries()) {
    into.rule(`${column}.${option.key}`, option, () => {
      if (Object.hasOwn(OPTIONS, option.key)) OPTIONS[option.key](option, { options, column, kind }, into);
      else throw option.refusal("the standard has no such option", suggest(option.key, Object.keys(OPTIONS)));
    });
  }
}

function hasRules(item: Part): boolean {
  const own = item.flag("required") || item.flag("unique") || item.get("logicalTypeOptions") || item.get("quality");
  return Boolean(own) || [...item.list("properties"), ...item.list("items")].some(hasRules);
}

interface Subject {
  options: Part;
  column: string;
  kind?: string;
}

type Reader = (option: Part, subject: Subject, into: Translation) => void;

function sizeLimit(holder: "array" | "object", comparison: string): Reader {
  return (option, { column }, into) =>
    checkJson(column, into, (json) => `${sizeOf(holder, json)} ${comparison} ${option.number()}`);
}

const OPTIONS: Record<string, Reader> = {
  ...Object.fromEntries(Object.keys(BOUNDS).map((key) => [key, readBound])),
  minLength: (option, { column }, into) => into.constrain(column, { min_length: option.value }),
  maxLength: (option, { column }, into) => into.constrain(column, { max_length: option.value }),
  pattern: (option, { column }, into) => into.constrain(column, { pattern: toWhole(option.text()) }),
  format: readFormat,
  multipleOf(option, { column }, into) {
    const places = into.typeOf(column) === "decimal" && /^(?:1|0\.(0*1))$/.exec(option.number());
    if (places) into.constrain(column, { scale: places[1]?.length ?? 0 });
    else into.check({ expect: `${named(column)} % ${option.number()} = 0` });
  },
  minItems: sizeLimit("array", ">="),
  maxItems: sizeLimit("array", "<="),
  minProperties: sizeLimit("object", ">="),
  maxProperties: sizeLimit("object", "<="),
  uniqueItems({ key }, { options, column }, into) {
    if (options.flag(key))
      checkJson(column, into, (json) => `list_unique(${json} -> '$[*]') = json_array_length(${json})`);
  },
  required(option, { column }, into) {
    const keys = option.texts().map(quotedText).join(", ");
    checkJson(column, into, (json) => `list_has_all(json_keys(${json}), [${keys}])`);
  },
  // It only says whether values carry an offset, and they are read either way.
  timezone() {},
  defaultTimezone(option, { options }) {
    if (options.flag("timezone") || /^(Etc\/)?(UTC|GMT)$/i.test(option.text())) return;
    throw option.refusal("a timestamp without an offset is always read as UTC");
  },
};

/** Version 3.0 marks a bound as exclusive with a flag beside it, and 3.1 gives the bound itself. */
function readBound(option: Part, { options, column, kind }: Subject, into: Translation): void {
  if (typeof option.value === "boolean") return;
  const exclusive = { minimum: "exclusiveMinimum", maximum: "exclusiveMaximum" }[option.key];
  const [bound, comparison] = BOUNDS[exclusive && options.get(exclusive)?.value === true ? exclusive : option.key];
  if (kind === "time") boundTime(column, comparison, option, into);
  else into.constrain(column, { [bound]: option.value });
}

function readFormat(option: Part, { column, kind }: Subject, into: Translation): void {
  const [format, type = "string"] = [option.text(), into.typeOf(column)];
  if (isTime(type)) into.constrain(column, { format: format.replace(/(Z+|x+|X+)$/, "XXX").replace(/^uuuu/, "yyyy") });
  else if (isNumber(type)) {
    const [, sign, size] = /^([iu])(8|16|32|64|128)$/.exec(format) ?? [];
    if (/^f(32|64)$/.test(format) || size === "128") return;
    if (!size) throw option.refusal("the standard has no such format of numbers");
    const count = 1n << BigInt(size);
    const least = sign === "u" ? 0n : -count / 2n;
    into.check({ expect: `${named(column)} between ${least} and ${least + count - 1n}` });
  } else if (kind === "time") {
    if (!/^HH:mm:ss(\.S+)?[XZ]*$/.test(format)) throw option.refusal("a time is read only as `HH:mm:ss`");
  } else if (!/^(password|binary|byte)$/.test(format)) into.constrain(column, { format: option.among(TEXT_FORMATS) });
}
