// The sketches that the judge and the profile are made from, as aggregates.

import { fieldsOf, isBatchRule } from "@rowgate/core";
import {
  countedKeys,
  type Dialect,
  FEW_VALUES,
  horizonsOf,
  type Measurements,
  type Plan,
  type Population,
  parseValue,
  SAMPLED,
  type Sketch,
  spell,
  type Term,
} from "@rowgate/core/sql";
import { type ColumnType, decimal, isNumber, isText } from "@rowgate/core/values";
import type { Row } from "./row.ts";

/** How one database is asked about a batch's rows. */
export interface Profiler {
  dialect: Dialect;
  /** `from` is all that follows that word. */
  select(items: readonly string[], from: string): Promise<Row[]>;
  table: string;
  rows: number;
  fieldsAQuery?: number;
  isClean: string;
  isSampled(oneIn: number): string;
  /** An aggregate, and the number of distinct values that its result suggests. */
  variety(value: string): string;
  estimate(variety: number): number;
  /** Aggregates of a number: an exact sum, and the values where `is_sampled`, with spaces between. */
  sum(value: Term): string;
  sample(value: string): string;
}

interface Profiled {
  type: ColumnType;
  value: Term;
  isExtra: boolean;
}

/** Below this an estimate may be of few values. */
const MAYBE_FEW = 1.25 * FEW_VALUES;
const LABEL_LENGTH = 400;

/** The time and memory of a query grow with the square of its aggregates. */
const FIELDS_A_QUERY = 12;

/** `values` are those of the contract's columns, its derived ones, and the extra ones that are kept. */
export async function populationsOf(
  profiler: Profiler,
  plan: Plan,
  values: Term[],
): Promise<Pick<Measurements, "wellFormed" | "clean">> {
  const types = fieldsOf(plan.contract).map(({ type }) => type);
  const fields = values.map((value, i) => ({ type: types.at(i) ?? "string", value, isExtra: i >= types.length }));
  const wantsClean = plan.contract.rules.some((rule) => isBatchRule(rule) && rule.over === "clean");
  return {
    wellFormed: await populationOf(profiler, plan, fields, "received"),
    clean: wantsClean ? await populationOf(profiler, plan, fields, "clean") : undefined,
  };
}

async function populationOf(
  profiler: Profiler,
  { contract, now }: Plan,
  fields: Profiled[],
  over: "received" | "clean",
): Promise<Population> {
  const counted = countedKeys(contract, over).map(({ field }) => field);
  const horizons = horizonsOf(contract, now);
  const oneIn = Math.ceil((profiler.rows + 1) / Math.min(SAMPLED.aColumn, SAMPLED.most / fields.length));
  const rowsOver = `${profiler.table} where ${over === "clean" ? profiler.isClean : "true"}`;
  const population: Population = { rows: 0, sketches: [], distinct: new Map() };
  const { fieldsAQuery = FIELDS_A_QUERY } = profiler;
  for (let first = 0; first < fields.length; first += fieldsAQuery) {
    const some = fields.slice(first, first + fieldsAQuery);
    const values = some.map(({ value }, i) => `${value.sql} as v${i}, ${value.fails ?? "false"} as f${i}`);
    const from = `(select ${profiler.isSampled(oneIn)} as is_sampled, ${values} from ${rowsOver})`;
    const aggregates = some.map(({ type, value }, i) => ({
      ...aggregatesOf(profiler, type, { ...value, sql: `v${i}` }, `f${i}`),
      ...(counted.includes(first + i) && { distinct: `count(distinct v${i})` }),
      ...latestOf(profiler.dialect, type, `v${i}`, horizons.get(first + i)),
    }));
    const [[rows, ...found]] = await profiler.select(["count(*)", ...aggregates.flatMap(Object.values)], from);
    population.rows = Number(rows);
    const few = new Map<Profiled, Sketch>();
    for (const [i, field] of some.entries()) {
      const figures = new Map(Object.keys(aggregates[i]).map((name) => [name, found.shift() ?? ""]));
      const estimate = profiler.estimate(Number(figures.get("variety")));
      const sketch = sketchOf(field, population.rows, estimate, (name) => figures.get(name) ?? "");
      if (estimate < MAYBE_FEW) few.set(field, sketch);
      if (field.isExtra) {
        const firsts = await profiler.select([`v${i}`], `${from} where v${i} is not null limit ${SAMPLED.texts}`);
        sketch.firsts = firsts.map(String);
      }
      if (figures.has("distinct")) population.distinct.set(first + i, Number(figures.get("distinct")));
      population.sketches.push(sketch);
    }
    if (few.size > 0) await countValues(profiler, rowsOver, [...few]);
  }
  return population;
}

function aggregatesOf(profiler: Profiler, type: ColumnType, term: Term, fails: string): Record<string, string> {
  const value = term.sql;
  const extreme = isText(type) ? `length(${value})` : value;
  return {
    values: `count(${value})`,
    failed: `count_if(${fails})`,
    variety: profiler.variety(value),
    min: `min(${extreme})`,
    max: `max(${extreme})`,
    ...(isNumber(type) && { sum: profiler.sum(term), variance: `var_pop(${value})`, sample: profiler.sample(value) }),
  };
}

function latestOf(dialect: Dialect, type: ColumnType, value: string, horizon?: number): Record<string, string> {
  const microseconds = `cast(${dialect.toMicroseconds(`cast(${value} as timestamp)`)} as double)`;
  const time = `${microseconds} / ${type === "date" ? 86_400e6 : 1e6}`;
  return horizon === undefined ? {} : { latest: `max(${time}) filter (where ${time} <= ${horizon})` };
}

function sketchOf({ type, value }: Profiled, rows: number, estimate: number, figure: (name: string) => string): Sketch {
  const values = Number(figure("values"));
  const variety = { registers: new Uint8Array(), estimate };
  const latest = Number(figure("latest") || Number.NEGATIVE_INFINITY);
  const sketch = { values, nulls: rows - values - Number(figure("failed")), variety, latest, firsts: [] };
  if (isText(type)) return { ...sketch, shortest: Number(figure("min")), longest: Number(figure("max")) };
  if (values === 0) return { ...sketch, shortest: 0, longest: 0 };

  const exact = (name: string) => {
    const number = parseValue(figure(name), name === "sum" ? "decimal" : type) ?? decimal.ZERO;
    return value.uneven ? decimal.reduce(number) : number;
  };
  const [min, max, sum] = ["min", "max", "sum"].map(exact);
  // A column that is nearly all missing may have no value in the sample.
  const sample = Float64Array.from((figure("sample") || `${figure("min")} ${figure("max")}`).split(" "), Number);
  const [mean, squares] = [Number(figure("sum")) / values, Number(figure("variance")) * values];
  const samples = [{ values: sample, weight: values / sample.length }];
  return { ...sketch, shortest: 0, longest: 0, spread: { count: values, min, max, sum, mean, squares, samples } };
}

/** Gives each sketch its frequencies, if its field does have few values. */
async function countValues(profiler: Profiler, rows: string, few: [Profiled, Sketch][]): Promise<void> {
  const names = few.map((_, i) => `v${i}`);
  const values = few.map(([{ value }], i) => `${value.sql} as ${names[i]}`);
  const labels = few.map(
    ([{ value, type }], i) => `left(${spell(profiler.dialect, { ...value, sql: names[i] }, type)}, ${LABEL_LENGTH})`,
  );
  const sets = names.map((name) => `(${name})`);
  const counts = `(select ${names}, count(*) as n from (select ${values} from ${rows}) group by grouping sets (${sets}))`;
  const all = await profiler.select([...labels, "n"], counts);
  for (const [index, [{ value }, { variety }]] of few.entries()) {
    const shown = (text: string) => (value.uneven && value.places > 0 ? text.replace(/(\.\d+?)0*$/, "$1") : text);
    const found = all.flatMap((row) => {
      const label = row[index];
      return label === null ? [] : { value: shown(label), count: Number(row.at(-1)) };
    });
    if (found.length <= FEW_VALUES) variety.frequencies = new Map(found.entries());
  }
}
