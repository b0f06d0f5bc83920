// The sketches that the judge and the profile are made from, as aggregates.

import {
  FEW_VALUES,
  type Population,
  parseValue,
  REGISTER_BITS,
  SAMPLED,
  type Sketch,
  type Term,
} from "@rowgate/core/sql";
import { type ColumnType, decimal, isNumber, isText } from "@rowgate/core/values";
import type { Session } from "./session.ts";

export interface Profiled {
  type: ColumnType;
  value: Term;
  /** SQL that spells a value as clean output does. */
  spell(value: string): string;
  isExtra: boolean;
}

const REGISTERS = 2 ** REGISTER_BITS;
const RANKS = 32;
const LABEL_LENGTH = 400;

/** `where` picks the rows, of about `most`. `counted` are the fields whose distinct values are counted exactly. */
export async function populationOf(
  session: Session,
  fields: Profiled[],
  { where, most, counted }: { where: string; most: number; counted: number[] },
): Promise<Population> {
  const sampled = Math.min(SAMPLED.aColumn, SAMPLED.most / fields.length);
  const values = fields.map(({ value }, i) => `${value.sql} as v${i}, ${value.fails ?? "false"} as f${i}`);
  const from = `(select hash(_row) % ${Math.ceil((most + 1) / sampled)} = 0 as is_sampled, ${values} from cells where ${where})`;
  const aggregates = fields.map(({ type }, i) => aggregatesOf(type, `v${i}`, `f${i}`));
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
    const sketch = sketchOf(field, rows, (name) => figures.get(name) ?? "");
    if (sketch.variety.registers.filter(Boolean).length <= FEW_VALUES) {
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

function aggregatesOf(type: ColumnType, value: string, fails: string): Record<string, string> {
  // DuckDB's own estimate of distinct values is off by a tenth, so this sets a bit for each register and rank.
  const low = `(hash(${value}) | ${2 ** (RANKS - 2)}::ubigint)`;
  const register = `((hash(${value}) >> ${64 - REGISTER_BITS}) << ${Math.log2(RANKS)})::integer`;
  const bit = `case when ${value} is not null then ${register} + bit_count(xor(${low}, ${low} - 1)) end`;
  const extreme = isText(type) ? `length(${value})` : value;
  return {
    values: `count(${value})`,
    failed: `count_if(${fails})`,
    bits: `bitstring_agg(${bit}, 0, ${REGISTERS * RANKS - 1})`,
    min: `min(${extreme})`,
    max: `max(${extreme})`,
    ...(isNumber(type) && {
      sum: `sum(${value})`,
      variance: `var_pop(${value})`,
      sample: `string_agg(${value}, ' ') filter (is_sampled)`,
    }),
  };
}

function sketchOf({ type, value }: Profiled, rows: number, figure: (name: string) => string): Sketch {
  const values = Number(figure("values"));
  const bits = figure("bits");
  const registers = Uint8Array.from({ length: REGISTERS }, (_, register) =>
    Math.max(0, bits.slice(register * RANKS, (register + 1) * RANKS).lastIndexOf("1")),
  );
  const sketch = { values, nulls: rows - values - Number(figure("failed")), variety: { registers }, firsts: [] };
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
