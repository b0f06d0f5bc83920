// dbt's four generic tests, and the common ones of dbt-utils.

import { nearest, suggest } from "../../names.ts";
import { RowgateError } from "../../problem.ts";
import type { ColumnType } from "../../values/types.ts";
import { code } from "../../wording.ts";
import { isNumeral, type Part } from "../part.ts";
import { allOf, isOrphan, measured, named, quotedName, repeatedKeys, rowsWhere } from "../sql.ts";
import type { Check, Target, Translation } from "../translation.ts";
import { columnNamed, typeColumns } from "./columns.ts";
import type { Test } from "./test.ts";

/** What a test demands. `keys` say the same as keys of its column, where nothing else about the test forbids that. */
type Demand = { keys?: Record<string, unknown>; where?: string } & (
  | { expect: string }
  | { unique: string[] }
  | { target: Target; among?: string }
  | { aggregate: string; fails: string }
  | { batch: Check }
);

class Use {
  constructor(
    private readonly test: Test,
    readonly into: Translation,
  ) {}

  column(type?: ColumnType, name = this.test.column): string {
    if (name === undefined) throw this.test.part.refusal("it needs a column");
    return columnNamed(name, this.test.part, this.into, type);
  }

  get(key: string): Part | undefined {
    return this.test.args.get(key);
  }

  need(key: string): Part {
    const part = this.get(key);
    if (!part) throw this.test.part.refusal(`${code(key)} is missing`);
    return part;
  }

  /** SQL that is true or false. On a column, `expression_is_true` writes the column before it. */
  condition(part: Part, { afterColumn = false } = {}): string {
    const condition = afterColumn && this.test.column ? `${named(this.column())} ${part.text()}` : part.text();
    typeColumns(condition, part, this.into);
    return condition;
  }
}

const TESTS: Record<string, [takes: string, demand: (use: Use) => Demand]> = {
  not_null: ["", (use) => ({ keys: { required: true }, expect: `${named(use.column())} is not null` })],
  unique: ["", (use) => ({ keys: { unique: true }, unique: [use.column()] })],
  accepted_values: ["values quote", (use) => listing(use, "values", "in")],
  relationships: ["to field", relationship],
  "dbt_utils.not_accepted_values": ["values quote", (use) => listing(use, "not_values", "not in")],
  "dbt_utils.relationships_where": ["to field from_condition to_condition", relationship],
  "dbt_utils.accepted_range": ["min_value max_value inclusive", range],
  "dbt_utils.expression_is_true": [
    "expression",
    (use) => ({ expect: use.condition(use.need("expression"), { afterColumn: true }) }),
  ],
  "dbt_utils.unique_combination_of_columns": [
    "combination_of_columns quote_columns",
    (use) => ({
      unique: use
        .need("combination_of_columns")
        .texts()
        .map((name) => use.column(undefined, name)),
    }),
  ],
  "dbt_utils.at_least_one": ["", (use) => ({ aggregate: `count(${quotedName(use.column())})`, fails: "observed = 0" })],
  "dbt_utils.not_constant": [
    "",
    (use) => ({ aggregate: `count(distinct ${quotedName(use.column())})`, fails: "observed = 1" }),
  ],
  "dbt_utils.not_null_proportion": [
    "at_least at_most",
    (use) => ({
      aggregate: `count(${quotedName(use.column())}) / nullif(count(*), 0)`,
      fails: `observed not between ${use.need("at_least").number()} and ${use.get("at_most")?.number() ?? 1}`,
    }),
  ],
  "dbt_utils.equal_rowcount": ["compare_model", (use) => rowCounts(use, "<>")],
  "dbt_utils.fewer_rows_than": ["compare_model", (use) => rowCounts(use, ">=")],
  "dbt_utils.recency": [
    "field datepart interval",
    (use) => {
      const freshness = use.column("timestamp", use.need("field").text());
      return { batch: { freshness, max_age: periodOf(use.need("interval"), use.need("datepart")) } };
    },
  ],
};

function listing(use: Use, key: string, operator: string): Demand {
  const values = use.need("values").texts();
  if (values.some((value) => value.includes("{{")))
    throw use.need("values").refusal("it uses Jinja, which only dbt can fill in");
  const isBare = use.get("quote")?.value === false;
  const type = values.every(isNumeral)
    ? "decimal"
    : values.every((value) => /^(true|false)$/i.test(value))
      ? "boolean"
      : undefined;
  if (isBare && !type) throw use.need("values").refusal("with `quote: false`, only numbers and booleans are read");
  // The warehouse casts the listed values to the column's type, and files spell its booleans in many ways.
  const column = use.column(isBare || type === "boolean" ? type : undefined);
  const literals = values.map((value) => use.into.literal(column, value));
  return { keys: { [key]: values }, expect: `${named(column)} ${operator} (${literals.join(", ")})` };
}

/** A bound is SQL: a number, or else a text in quotes, another column or a function. */
function range(use: Use): Demand {
  const isInclusive = !/^false$/i.test(use.get("inclusive")?.text() ?? "");
  const ends = [
    { part: use.get("min_value"), key: isInclusive ? "min" : "gt", sign: isInclusive ? ">=" : ">" },
    { part: use.get("max_value"), key: isInclusive ? "max" : "lt", sign: isInclusive ? "<=" : "<" },
  ].flatMap(({ part, ...end }) => (part ? { part, ...end } : []));
  const part = ends.at(0)?.part ?? use.need("min_value");
  const numbers = ends.filter((end) => isNumeral(end.part.text()));
  const column = use.column(numbers.length > 0 ? "decimal" : undefined);
  const expect = ends.map((end) => `${named(column)} ${end.sign} ${end.part.text()}`).join(" and ");
  typeColumns(expect, part, use.into);
  const keys = Object.fromEntries(ends.map((end) => [end.key, end.part.value]));
  return { expect, keys: numbers.length === ends.length ? keys : undefined };
}

function relationship(use: Use): Demand {
  const [from, to] = [use.get("from_condition"), use.get("to_condition")];
  const target = { table: tableIn(use.need("to")), columns: [use.need("field").text()] };
  if (target.table === use.into.dataset) use.column(use.into.typeOf(use.column()), target.columns[0]);
  return { target, where: from && use.condition(from), among: to?.text() };
}

function rowCounts(use: Use, failing: string): Demand {
  const other = quotedName(tableIn(use.need("compare_model")));
  return { aggregate: "count(*)", fails: `observed ${failing} (select count(*) from ${other})` };
}

/** The table that `ref('orders')` or `source('shop', 'orders')` names. */
export function tableIn(part: Part): string {
  const [, table] = /\b(?:ref|source)\(\s*(?:["'][^"']*["']\s*,\s*)?["']([^"']+)["']/.exec(part.text()) ?? [];
  if (!table) throw part.refusal(`${code(part.key)} must be a \`ref()\` or a \`source()\``);
  return table;
}

export function periodOf(count: Part, unit: Part): string {
  return count.number() + unit.among({ second: "s", minute: "m", hour: "h", day: "d", week: "w" });
}

function demandOf(test: Test, into: Translation): Demand {
  if (!Object.hasOwn(TESTS, test.macro)) {
    const near = nearest(test.macro, Object.keys(TESTS), 0.15);
    throw test.part.refusal(`only dbt knows the test ${code(test.macro)}`, near && `Did you mean ${code(near)}?`);
  }
  const [takes, demand] = TESTS[test.macro];
  const known = takes.split(" ").filter(Boolean);
  const other = [...test.args.values()].find(({ key }) => !known.includes(key)) ?? test.config.get("fail_calc");
  if (other) throw other.refusal(`Rowgate does not take its ${code(other.key)}`, suggest(other.key, known));
  const use = new Use(test, into);
  const [demanded, filter] = [demand(use), test.config.get("where")];
  return filter ? { ...demanded, where: allOf(demanded.where, use.condition(filter)) } : demanded;
}

/** Lets a test type its columns. Its faults are reported when it is written. */
export function settleTypes(test: Test, into: Translation): void {
  try {
    demandOf(test, into);
  } catch (error) {
    if (!(error instanceof RowgateError)) throw error;
  }
}

export function writeTest(test: Test, into: Translation): void {
  const demand = demandOf(test, into);
  const severity = test.config.get("severity");
  const action = severity?.among({ error: "block", warn: "warn" } as const, severity.text().toLowerCase()) ?? "block";
  const [errorIf, warnIf] = ["error_if", "warn_if"].map((key) => thresholdOf(test.config.get(key)));
  const write = (on_fail: "warn" | "block", threshold: string | undefined, suffix?: string) => {
    const column = () => new Use(test, into).column();
    const check = threshold
      ? { sql: measured(failuresOf(demand, column, test), `observed ${threshold}`) }
      : checkOf(demand, column, test);
    into.check({ description: test.description, ...check, on_fail }, suffix);
  };
  if (action === "block" && errorIf) {
    write("block", errorIf);
    write("warn", warnIf, ".warn");
  } else if (action === "warn" && warnIf) write("warn", warnIf);
  else if (!writeAsKeys(test, demand, action, into)) write(action, undefined);
}

function writeAsKeys(test: Test, demand: Demand, action: "warn" | "block", into: Translation): boolean {
  if (demand.where || (!demand.keys && !("target" in demand))) return false;
  const column = new Use(test, into).column();
  if ("target" in demand && !demand.among) into.foreignKey([column], demand.target, action);
  else if (demand.keys && !test.isNamed && Object.keys(demand.keys).every((key) => into.lacks(column, key))) {
    into.constrain(column, demand.keys, action);
  } else return false;
  return true;
}

/** Nothing, for the usual one, which any failure meets. */
function thresholdOf(part: Part | undefined): string | undefined {
  const threshold = part?.text().replaceAll(" ", "");
  if (!part || !threshold || ["!=0", "<>0", ">0", ">=1"].includes(threshold)) return undefined;
  if (/^([<>!]?=|[<>]|<>)\d+$/.test(threshold)) return threshold;
  throw part.refusal(`${code(part.key)} must compare with a whole number, as \`>10\` does`);
}

function checkOf(demand: Demand, column: () => string, test: Test): Check {
  const { where } = demand;
  if ("expect" in demand) return { expect: demand.expect, where };
  if ("unique" in demand) return { unique: demand.unique, where };
  if ("target" in demand) return { sql: rowsWhere(allOf(orphanOf(demand, column()), where)) };
  if ("aggregate" in demand)
    return { sql: measured(`select ${demand.aggregate} from batch where ${allOf(where)}`, demand.fails) };
  if (where) throw test.part.refusal("it is measured on the whole batch, with no `where`");
  return demand.batch;
}

/** A query of how many rows dbt's own query would return. */
function failuresOf(demand: Demand, column: () => string, test: Test): string {
  if ("unique" in demand) return repeatedKeys(demand.unique, demand.where);
  const failing = "expect" in demand ? `not (${demand.expect})` : "target" in demand && orphanOf(demand, column());
  if (!failing) throw test.part.refusal("it has no rows for `error_if` or `warn_if` to count");
  const counted = test.macro === "accepted_values" ? `distinct ${quotedName(column())}` : "*";
  return `select count(${counted}) from batch where ${allOf(failing, demand.where)}`;
}

function orphanOf({ target, among }: Extract<Demand, { target: Target }>, column: string): string {
  return isOrphan([column], target.table, target.columns, among);
}
