// How a table's fields become the values that rules see, which one pass over them all decides.

import { type Column, type Contract, code } from "@rowgate/core";
import { Inexpressible, SPARK, type Term, tidied, UNBOUND, unless, unlisted } from "@rowgate/core/sql";
import { type ColumnType, isNumber, isText } from "@rowgate/core/values";
import { type Cell, fieldName } from "../sql/cell.ts";
import { numberReader } from "./read-number.ts";
import { inCalendar, timeReader } from "./read-time.ts";
import type { Reader, Reading } from "./reader.ts";
import type { Session } from "./session.ts";
import { asText, inSteps, type SparkTable, type Stored } from "./table.ts";

const { text: literal } = SPARK;

/** Text below U+0300 is in its composed form. */
const MAY_COMPOSE = literal("[^\\x00-\\x{2ff}]");

export const USUAL_TYPES: Record<ColumnType, string> = {
  ...{ string: "string", json: "string", integer: "bigint", decimal: "bigint" },
  ...{ boolean: "boolean", date: "date", timestamp: "timestamp" },
};

export interface Cells {
  /** The table's view, with the columns that these name. */
  view: string;
  columns: (Cell & Pick<Reading, "rejected">)[];
  rows: number;
}

export interface Wanted extends Pick<Contract, "columns" | "missingValues"> {
  /** For each column. */
  fields: readonly number[];
}

export async function readCells(session: Session, table: SparkTable, wanted: Wanted): Promise<Cells> {
  const readers = wanted.columns.map((column, index) => {
    const [field, own] = [wanted.fields[index], `_${index}_`];
    if (field === UNBOUND) return settled({ value: exactly(`cast(null as ${USUAL_TYPES[column.type]})`) });
    const [sql, stored] = [fieldName(field), table.columns[field]];
    return (
      typedReader(unlisted(SPARK, sql, wanted.missingValues), stored, column.type) ??
      textReader(asText(sql, stored), column, wanted.missingValues, own)
    );
  });
  const depth = Math.max(0, ...readers.map(({ steps }) => steps.length));
  const steps = Array.from({ length: depth }, (_, step) => readers.flatMap((reader) => reader.steps[step] ?? []));
  const surveyed = readers.flatMap(({ survey }) => Object.values(survey));
  const [[rows, ...figures]] = await session.select(["count(*)", ...surveyed], inSteps(table.view, steps));

  const values: string[] = [];
  const added = (sql: string) => {
    values.push(`${sql} as _cell_${values.length}`);
    return `_cell_${values.length - 1}`;
  };
  const columns = readers.map((reader, index) => {
    const found = new Map(Object.keys(reader.survey).map((name) => [name, Number(figures.shift())]));
    const [column, field] = [wanted.columns[index], wanted.fields[index]];
    const { value, output: text, rejected } = finish(reader, column, (name) => found.get(name) ?? 0);
    // A struct, an array or a map stays one.
    const output = column.type === "json" && table.columns[field]?.type === "json" ? fieldName(field) : text;
    const sql = added(value.sql);
    return { value: { ...value, sql }, output: output ? added(output) : sql, rejected: rejected && added(rejected) };
  });
  const view = await session.view(`select * from ${inSteps(table.view, [...steps, values])}`);
  return { view, columns, rows: Number(rows) };
}

function finish(reader: Reader, { name }: Column, found: (name: string) => number): Reading {
  try {
    return reader.finish(found);
  } catch (error) {
    throw error instanceof Inexpressible ? new Inexpressible(`the column ${code(name)} ${error.message}`) : error;
  }
}

function exactly(sql: string, places = 0): Term {
  return { sql, places };
}

function settled(reading: Reading, steps: string[][] = []): Reader {
  return { steps, survey: {}, finish: () => reading };
}

/** Nothing, for a field that must be read from the text that it prints as. A double is one. */
function typedReader(sql: string, { type: from, stored }: Stored, type: ColumnType): Reader | undefined {
  if (from === "boolean" && type === "boolean") return settled({ value: exactly(sql) });
  if (from === "integer" && isNumber(type)) return settled({ value: exactly(`cast(${sql} as bigint)`) });
  const places = /^decimal\(\d+,(\d+)\)$/.exec(stored)?.[1];
  if (places !== undefined && (type === "decimal" || (type === "integer" && places === "0"))) {
    return settled({ value: exactly(sql, Number(places)) });
  }
  if (!((from === "date" && type === "date") || ((from === "date" || from === "timestamp") && type === "timestamp"))) {
    return undefined;
  }
  const isReal =
    type === "date"
      ? `${sql} between date '0001-01-01' and date '9999-12-31'`
      : inCalendar(`try_cast(${sql} as timestamp)`);
  const rejected = `(${sql} is not null and not coalesce(${isReal}, false))`;
  return {
    steps: [],
    survey: { outside: `count_if(${rejected})` },
    finish: (found) =>
      found("outside") > 0
        ? { value: exactly(unless(rejected, `cast(${sql} as ${type})`)), rejected }
        : { value: exactly(`cast(${sql} as ${type})`) },
  };
}

function textReader(field: string, column: Column, missingValues: string[], own: string): Reader {
  const { type, format } = column;
  if (isText(type)) return stringReader(field, column, missingValues, own);
  const text = `${own}text`;
  const reader =
    type === "boolean"
      ? booleanReader(text)
      : isNumber(type)
        ? numberReader(type, format, text, own)
        : timeReader(type, format, text, own);
  return { ...reader, steps: [[`${tidied(SPARK, field, column, missingValues)} as ${text}`], ...reader.steps] };
}

function booleanReader(text: string): Reader {
  const is = (words: string) => `${text} rlike ${literal(`\\A(?i:${words})\\z`)}`;
  const sql = `case when ${is("true|yes|t|y|1")} then true when ${is("false|no|f|n|0")} then false end`;
  return settled({ value: exactly(sql), rejected: `(${text} is not null and ${sql} is null)` });
}

/** Trimming and composing are slow, and few columns need them. */
function stringReader(field: string, column: Column, missingValues: string[], own: string): Reader {
  const isWide = `${own}wide`;
  return {
    steps: [[`octet_length(${field}) <> length(${field}) as ${isWide}`]],
    survey: {
      // The last byte is found at once, and the last character only by counting them all.
      padded: `count_if(${isWide} or ${field} < '!' or substring(binary(${field}), -1) < x'21')`,
      composable: `count_if(${isWide} and ${field} rlike ${MAY_COMPOSE})`,
    },
    finish(found) {
      const text = tidied(SPARK, field, { ...column, trim: column.trim && found("padded") > 0 }, missingValues);
      // Spark's parser stops at the end of the first value, so text after one would go unseen without the brackets.
      const parses = (open: string, close: string) => `try_parse_json('${open}' || ${text} || '${close}') is not null`;
      const isJson = `${parses("[", "]")} and ${parses('{"":', "}")}`;
      const rejected = column.type === "json" ? `(${text} is not null and not (${isJson}))` : undefined;
      const output = unless(rejected, text);
      if (found("composable") === 0) return { value: exactly(output), rejected };
      return {
        value: exactly(`if(${output} rlike ${MAY_COMPOSE}, ${SPARK.compose(output)}, ${output})`),
        output,
        rejected,
      };
    },
  };
}
