// The rules under `quality`. One that allows no bad row becomes a row rule, which can name the rows.

import { DIMENSIONS } from "../../contract/model.ts";
import { code, counted } from "../../wording.ts";
import { isNumeral, type Part } from "../part.ts";
import { allOf, measured, named, quotedName, quotedText, repeatedKeys } from "../sql.ts";
import type { Check, Translation } from "../translation.ts";
import { keysOf, OWN } from "./own-keys.ts";
import { toWhole } from "./patterns.ts";

/** The standard spells `mustBeBetween` out as greater than and less than, so its ends are outside. */
const OPERATORS: Record<string, (limits: string[]) => string> = {
  mustBe: ([n]) => `observed = ${n}`,
  mustNotBe: ([n]) => `observed <> ${n}`,
  mustBeGreaterThan: ([n]) => `observed > ${n}`,
  mustBeGreaterOrEqualTo: ([n]) => `observed >= ${n}`,
  mustBeLessThan: ([n]) => `observed < ${n}`,
  mustBeLessOrEqualTo: ([n]) => `observed <= ${n}`,
  mustBeBetween: ([low, high]) => `observed > ${low} and observed < ${high}`,
  mustNotBeBetween: ([low, high]) => `observed <= ${low} or observed >= ${high}`,
};

const QUALITY_KEYS = `id name type description dimension severity businessImpact method schedule scheduler tags unit
  authoritativeDefinitions customProperties metric rule arguments validValues query engine implementation`;

const METRICS: Record<string, (rule: Rule) => void> = {
  rowCount: countRows,
  nullValues: (rule) => countMissing(rule, []),
  missingValues: (rule) => countMissing(rule, valuesOf(rule.part.get("arguments")?.get("missingValues"))),
  invalidValues: countInvalid,
  duplicateValues: countDuplicates,
  // Their names in version 3.0.
  validValues: countInvalid,
  duplicateCount: countDuplicates,
};

interface Subject {
  column?: string;
  physicalName?: string;
  columnOf(name: string): string;
}

interface Rule extends Subject {
  part: Part;
  into: Translation;
  /** Nothing leaves it to the contract. */
  action?: "warn" | "block";
  limits: [operator: string, numbers: string[]][];
}

export function readQuality(part: Part, subject: Subject, into: Translation): void {
  const metric = part.get("metric") ?? part.get("rule");
  const type = part.get("type")?.text() ?? (metric || !part.get("description") ? "library" : "text");
  const unnamed = [subject.column, metric?.text() ?? type].filter(Boolean).join(".");
  into.rule((part.get("id") ?? part.get("name"))?.text() ?? unnamed, part, () => {
    part.allowOnly(`${QUALITY_KEYS} ${Object.keys(OPERATORS).join(" ")}`);
    if (type === "text") throw part.refusal("it is written in words, for people");
    if (type === "custom") {
      const engine = part.need("engine").text();
      if (engine !== OWN) throw part.refusal(`it is written for ${code(engine)}`);
      return into.check(keysOf(part.need("implementation")));
    }
    const severity = part.get("severity")?.text();
    const action = severity === undefined ? undefined : /^(warn|info|low|minor)/i.test(severity) ? "warn" : "block";
    const rule: Rule = { ...subject, part, into, action, limits: limitsOf(part) };
    if (type === "sql") runQuery(rule);
    else (metric ?? part.need("metric")).among(METRICS)(rule);
  });
}

function limitsOf(part: Part): Rule["limits"] {
  const given = part.entries().filter(({ key }) => Object.hasOwn(OPERATORS, key));
  if (given.length === 0 && part.get("validValues")) return [["mustBe", ["0"]]];
  if (given.length === 0) throw part.refusal("it has no operator, such as `mustBe`");
  return given.map((limit) => {
    const count = limit.key.endsWith("Between") ? 2 : 1;
    if (limit.items().length !== count) throw limit.refusal(`${code(limit.key)} takes ${counted(count, "number")}`);
    return [limit.key, limit.items().map((item) => item.number())];
  });
}

function allowsNone({ limits, part }: Rule): boolean {
  const [[operator, [limit]]] = limits;
  const belowOne = operator === "mustBeLessThan" && Number(limit) === 1 && !isPercent(part);
  return limits.length === 1 && (belowOne || (/^mustBe(LessOrEqualTo)?$/.test(operator) && Number(limit) === 0));
}

function isPercent(part: Part): boolean {
  return part.get("unit")?.among({ rows: false, percent: true, "%": true }) ?? false;
}

function write({ part, into, action }: Rule, check: Check): void {
  const dimension = part.get("dimension")?.text().replace("conformity", "validity").replace("coverage", "completeness");
  const description = part.get("description")?.text();
  into.check({ description, ...check, dimension: DIMENSIONS.find((known) => known === dimension), on_fail: action });
}

/** A query with no value fails, as a metric with none does. */
function compare(rule: Rule, query: string): void {
  const holds = allOf(...rule.limits.map(([operator, numbers]) => OPERATORS[operator](numbers)));
  write(rule, { sql: measured(query, `(${holds}) is not true`) });
}

function compareCount(rule: Rule, count: string): void {
  compare(rule, isPercent(rule.part) ? `select 100 * (${count}) / greatest(count(*), 1) from batch` : count);
}

function columnOf({ column, part, into }: Rule): string {
  if (column === undefined) throw part.refusal("this metric belongs under a property");
  into.reads(column);
  return column;
}

/** A null or an empty text among them is a missing value, which each metric has its own view of. */
function valuesOf(list: Part | undefined): string[] {
  return (list?.items() ?? []).flatMap((item) => (item.isNull || item.text() === "" ? [] : item.text()));
}

function countRows(rule: Rule): void {
  const [[operator, numbers]] = rule.limits;
  const [n, high] = numbers.map(Number);
  const bounds = {
    mustBe: { min: n, max: n },
    mustBeGreaterThan: { min: Math.floor(n) + 1 },
    mustBeGreaterOrEqualTo: { min: n },
    mustBeLessThan: { max: Math.ceil(n) - 1 },
    mustBeLessOrEqualTo: { max: n },
    mustBeBetween: { min: Math.floor(n) + 1, max: Math.ceil(high) - 1 },
  }[operator];
  if (bounds && rule.limits.length === 1) write(rule, { metric: "row_count", ...bounds });
  else compare(rule, "select count(*) from batch");
}

function countMissing(rule: Rule, texts: string[]): void {
  const [column, { into }] = [columnOf(rule), rule];
  // In a column of another type, such a text has failed that type.
  const listed = into.typeOf(column) === "string" ? texts : texts.filter(isNumeral);
  const absent = listed.map((text) => into.literal(column, text)).join(", ");
  const present = allOf(`${named(column)} is not null`, absent ? `${named(column)} not in (${absent})` : undefined);
  if (!allowsNone(rule)) compareCount(rule, `select count(*) from batch where not (${present})`);
  else if (!absent && into.lacks(column, "required")) into.constrain(column, { required: true }, rule.action);
  else write(rule, { expect: present });
}

function countInvalid(rule: Rule): void {
  const [column, { into, part }] = [columnOf(rule), rule];
  const list = part.get("arguments")?.get("validValues") ?? part.get("validValues");
  const [values, pattern] = [valuesOf(list), part.get("arguments")?.get("pattern")?.text()];
  if (!list && pattern === undefined) throw part.refusal("it has neither `validValues` nor a `pattern`");
  const literals = values.map((value) => into.literal(column, value)).join(", ");
  const isListed = list && (literals ? `${named(column)} in (${literals})` : `${named(column)} is null`);
  const valid = (matcher: string) =>
    allOf(
      isListed,
      pattern === undefined ? undefined : `${matcher}(${named(column)}, ${quotedText(toWhole(pattern))})`,
    );
  if (!allowsNone(rule)) compareCount(rule, `select count(*) from batch where not (${valid("regexp_full_match")})`);
  else if (literals && !pattern && into.lacks(column, "values")) into.constrain(column, { values }, rule.action);
  else write(rule, { expect: valid("matches") });
}

function countDuplicates(rule: Rule): void {
  const { into, part } = rule;
  const key = part.get("arguments")?.get("properties")?.texts().map(rule.columnOf) ?? [columnOf(rule)];
  into.reads(...key);
  if (!allowsNone(rule)) compareCount(rule, repeatedKeys(key));
  else if (rule.column === key[0] && key.length === 1 && into.lacks(key[0], "unique")) {
    into.constrain(key[0], { unique: true }, rule.action);
  } else write(rule, { unique: key });
}

function runQuery(rule: Rule): void {
  const { into, physicalName } = rule;
  const query = rule.part
    .need("query")
    .text()
    .replace(/\$?\{(object|table|model)\}/g, "batch")
    .replace(/\$?\{(property|column|field)\}/g, () => quotedName(columnOf(rule)))
    .trim()
    .replace(/;$/, "");
  const isRenamed = physicalName && ![into.dataset.toLowerCase(), "batch"].includes(physicalName.toLowerCase());
  // The line end closes a comment, and a subquery that returns no row has the value null.
  compare(rule, `${isRenamed ? `with ${quotedName(physicalName)} as (from batch) ` : ""}select (${query}\n)`);
}
