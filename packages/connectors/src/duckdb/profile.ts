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

/** `where` picks the rows, of about `most`. `counted` are the fields whose distinct values are counted exactly. */
export async function populationOf(
  session: Session,
  fields: Profiled[],
  { where, most, counted }: { where: string; most: number; counted: number[] },
): Promise<Population> {
  const sampled = Math.min(SAMPLED.aColumn, SAMPLED.most / fields.length);
  const values = fields.map(({ value }, i) => `${value.sql} as v${i}, ${value.fails ?? "false"} as f${i}`);
  const from = `(select hash(_row) % ${Math.ceil((most + 1) / sampled)} = 0 as is_sampled, ${values} from _cells where ${where})`;
  const bits = Math.max(BITMAP.least, 2 ** Math.ceil(Math.log2(most / BITMAP.rowsABit)));
  const aggregates = fields.map(({ type }, i) => aggregatesOf(type, `v${i}`, `f${i}`, bits));
  const all = [
    "count(*)",
    ...counted.map((field) => `count(distinct v${field})`),
    ...aggregates.flatMap(Object.values),
  ];
  const [[count, ...found]] = await session.rows(`select ${all.map((sql, i) => `${sql} as a${i}`)} from ${from}`);
  const rows = Number(count);
  const distinct = new Map(counted.map((field) => [field, Number(found.shift())]));
  const sketches: Sketch[] = [];
  for (const [i, field] of fields.entries()) {
    const figures = new Map(Object.keys(aggregates[i]).map((name) => [name, found.shift() ?? ""]));
    const sketch = sketchOf(field, rows, bits, (name) => figures.get(name) ?? "");
    // A missing value sets a bit too.
    if (Number(figures.get("set")) <= FEW_VALUES + 1) {
      sketch.variety.frequencies = await frequenciesOf(session, field, `v${i}`, from);
    }
    if (field.isExtra) {
      const firsts = await session.rows(`select v${i} from ${from} where v${i} is not null limit ${SAMPLED.texts}`);
      sketch.firsts = firsts.map(([text]) => text ?? "");
    }
    sketches.push(sketch);
  }
  return { rows, sketches, distinct };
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

function sketchOf({ type, value }: Profiled, rows: number, bits: number, figure: (name: string) => string): Sketch {
  const values = Number(figure("values"));
  const variety = { registers: new Uint8Array(), estimate: -bits * Math.log1p(-Number(figure("set")) / bits) };
  const sketch = { values, nulls: rows - values - Number(figure("failed")), variety, firsts: [] };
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
  const counts = `select ${value}, count(*) as n from ${from} where ${value} is not null group by 1`;
  const found = await session.rows(`select left(${spell(value)}, ${LABEL_LENGTH}), n from (${counts})`);
  if (found.length > FEW_VALUES) return undefined;
  return new Map(found.map(([text, count], index) => [index, { value: text ?? "", count: Number(count) }]));
}
