// The sketches that the judge and the profile are made from, as aggregates.

import { FEW_VALUES, type Population, parseValue, SAMPLED, type Sketch, type Term } from "@rowgate/core/sql";
import { type ColumnType, decimal, isNumber, isText } from "@rowgate/core/values";
import type { Session } from "./session.ts";

export interface Profiled {
  type: ColumnType;
  value: Term;
  /** SQL that spells a value as clean output does. */
  spell(value: string): string;
  isExtra: boolean;
}

/** A bitmap of hashes counts distinct values to about 1% at this size, and until it has this many for each bit. */
const BITMAP = { least: 2 ** 14, rowsABit: 4 };
const LABEL_LENGTH = 400;

/** The time and memory of a query grow with the square of its aggregates. */
const FIELDS_A_QUERY = 12;

/** `where` picks the rows, of at most `most`. `counted` are the fields whose distinct values are counted exactly. */
export async function populationOf(
  session: Session,
  fields: Profiled[],
  { where, most, counted, horizons }: { where: string; most: number; counted: number[]; horizons: Map<number, number> },
): Promise<Population> {
  const oneIn = Math.ceil((most + 1) / Math.min(SAMPLED.aColumn, SAMPLED.most / fields.length));
  const bits = Math.max(BITMAP.least, 2 ** Math.ceil(Math.log2(most / BITMAP.rowsABit)));
  const population: Population = { rows: 0, sketches: [], distinct: new Map() };
  for (let first = 0; first < fields.length; first += FIELDS_A_QUERY) {
    const some = fields.slice(first, first + FIELDS_A_QUERY);
    const values = some.map(({ value }, i) => `${value.sql} as v${i}, ${value.fails ?? "false"} as f${i}`);
    const from = `(select hash(_row) % ${oneIn} = 0 as is_sampled, ${values} from _cells where ${where})`;
    const aggregates = some.map(({ type }, i) => ({
      ...aggregatesOf(type, `v${i}`, `f${i}`, bits),
      ...(counted.includes(first + i) && { distinct: `count(distinct v${i})` }),
      ...latestOf(type, `v${i}`, horizons.get(first + i)),
    }));
    const all = ["count(*)", ...aggregates.flatMap(Object.values)].map((sql, i) => `${sql} as a${i}`);
    const [[rows, ...found]] = await session.rows(`select ${all} from ${from}`);
    population.rows = Number(rows);
    for (const [i, field] of some.entries()) {
      const figures = new Map(Object.keys(aggregates[i]).map((name) => [name, found.shift() ?? ""]));
      const sketch = sketchOf(field, population.rows, bits, (name) => figures.get(name) ?? "");
      const present = `${from} where v${i} is not null`;
      // A missing value sets a bit too.
      const hasFew = Number(figures.get("set")) <= FEW_VALUES + 1;
      if (hasFew) sketch.variety.frequencies = await frequenciesOf(session, field, `v${i}`, present);
      if (field.isExtra) {
        sketch.firsts = (await session.rows(`select v${i} from ${present} limit ${SAMPLED.texts}`)).map(String);
      }
      if (figures.has("distinct")) population.distinct.set(first + i, Number(figures.get("distinct")));
      population.sketches.push(sketch);
    }
  }
  return population;
}

function aggregatesOf(type: ColumnType, value: string, fails: string, bits: number): Record<string, string> {
  const extreme = isText(type) ? `length(${value})` : value;
  return {
    values: `count(${value})`,
    failed: `count_if(${fails})`,
    // DuckDB's own estimate of distinct values is off by a tenth.
    set: `bit_count(bitstring_agg(hash(${value}) & ${bits - 1}::ubigint, 0::ubigint, ${bits - 1}::ubigint))`,
    min: `min(${extreme})`,
    max: `max(${extreme})`,
    ...(isNumber(type) && {
      sum: `sum(${value})`,
      variance: `var_pop(${value})`,
      sample: `string_agg(${value}, ' ') filter (is_sampled)`,
    }),
  };
}

function latestOf(type: ColumnType, value: string, horizon: number | undefined): Record<string, string> {
  const time = `epoch(${value}) / ${type === "date" ? 86_400 : 1}`;
  return horizon === undefined ? {} : { latest: `max(${time}) filter (${time} <= ${horizon})` };
}

function sketchOf({ type, value }: Profiled, rows: number, bits: number, figure: (name: string) => string): Sketch {
  const values = Number(figure("values"));
  const variety = { registers: new Uint8Array(), estimate: -bits * Math.log1p(-Number(figure("set")) / bits) };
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

async function frequenciesOf(session: Session, { spell }: Profiled, value: string, from: string) {
  const counts = `select ${value}, count(*) as n from ${from} group by 1`;
  const found = await session.rows(`select left(${spell(value)}, ${LABEL_LENGTH}), n from (${counts})`);
  if (found.length > FEW_VALUES) return undefined;
  return new Map(found.map(([text, count], index) => [index, { value: text ?? "", count: Number(count) }]));
}
