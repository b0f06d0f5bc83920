// The view `_cells` of a Parquet file. It is made only if every field is plainly of its column's type.

import { type Column, code, type Table } from "@rowgate/core";
import {
  DUCKDB,
  Inexpressible,
  inGroups,
  keptExtras,
  type Plan,
  type Term,
  tidied,
  UNBOUND,
  unlisted,
} from "@rowgate/core/sql";
import { type ColumnType, isText } from "@rowgate/core/values";
import { type Cell, fieldName } from "../sql/cell.ts";
import { isNested, NO_TYPE, parquetAt } from "./files.ts";
import type { ParquetFile } from "./parquet-file.ts";
import type { Session } from "./session.ts";

const { identifier } = DUCKDB;

interface Typed extends Term {
  /** True of a value that this does not read as the vector engine would. */
  doubt?: string;
}

/** A double is taken for the decimal that it prints as, which this is while that has up to 15 digits. */
const DOUBLE = { places: 6, type: "decimal(18, 6)", below: 1e9 };
const NO_VALUE: Record<ColumnType, string> = {
  ...{ string: "varchar", json: "varchar", integer: "bigint", decimal: "bigint" },
  ...{ boolean: "boolean", date: "date", timestamp: "timestamp" },
};

export async function createCells(session: Session, file: ParquetFile, plan: Plan) {
  const { contract, binding } = plan;
  const { columns: stored } = file.table;
  const fields = file.fields.map((sql, field) => `${sql} as ${fieldName(field)}`);
  await session.run(
    `create view fields as select file_row_number as _row, ${fields} from ${parquetAt(file.table.path)}`,
  );

  const extras = keptExtras(plan).map(({ field }) => field);
  const texts = [
    ...binding.fields.filter((field, i) => field !== UNBOUND && isText(contract.columns[i].type)),
    ...extras,
  ];
  const typed = contract.columns.map((column, index) => {
    const field = binding.fields[index];
    if (field === UNBOUND || stored[field].stored === NO_TYPE)
      return { sql: `cast(null as ${NO_VALUE[column.type]})`, places: 0 };
    return readField(fieldName(field), stored[field], column, contract.missingValues);
  });
  const untidy = await survey(
    session,
    typed,
    texts.filter((field) => isStoredAsText(stored[field])),
    contract.missingValues,
  );

  const textOf = (field: number, sql: string, column: Pick<Column, "trim" | "normalize">, missing: string[]) => {
    const found = untidy.get(field) ?? { padded: false, marked: true, wide: isNested(stored[field].stored) };
    const trim = column.trim && found.padded;
    const output = trim || found.marked || column.normalize ? tidied(DUCKDB, sql, { ...column, trim }, missing) : sql;
    return { output, value: found.wide ? DUCKDB.compose(output) : output };
  };
  const own = contract.columns.map((column, index) => {
    const [field, { sql }] = [binding.fields[index], typed[index]];
    return field !== UNBOUND && isText(column.type)
      ? textOf(field, sql, column, contract.missingValues)
      : { value: sql, output: sql };
  });
  const values = own.map(({ value }, index) => `${value} as ${identifier(contract.columns[index].name)}`);
  await session.run(`create view _cells as select *, ${values} from fields`);

  return {
    columns: contract.columns.map(({ name }, index): Cell => {
      const { places, uneven } = typed[index];
      return { value: { sql: identifier(name), places, uneven }, output: own[index].output };
    }),
    extras: extras.map((field): Cell => {
      const { output } = textOf(field, asText(fieldName(field), stored[field]), { trim: true }, []);
      return {
        value: { sql: output, places: 0 },
        output: stored[field].stored === "VARCHAR" ? output : fieldName(field),
      };
    }),
  };
}

type Stored = Table["columns"][number];

function isStoredAsText({ type, stored }: Stored): boolean {
  return isText(type) && !isNested(stored);
}

export function asText(sql: string, { stored }: Stored): string {
  // Text is trimmed, and bytes must not be.
  if (stored === "BLOB") return `regexp_replace(cast(${sql} as varchar), '^ | $', '\\\\x20', 'g')`;
  return stored === "VARCHAR" ? sql : `cast(${isNested(stored) ? `to_json(${sql})` : sql} as varchar)`;
}

function readField(field: string, source: Stored, column: Column, missingValues: string[]): Typed {
  if (isText(column.type)) {
    const sql = asText(field, source);
    // DuckDB's JSON is more lenient than the standard.
    const isOdd = `not json_valid(${sql}) or regexp_matches(${sql}, '(?i)nan|inf|,\\s*[\\]}]')`;
    return { sql, places: 0, doubt: column.type === "json" ? isOdd : column.normalize && DUCKDB.mayMiscase(sql) };
  }
  const typed = asType(unlisted(DUCKDB, field, missingValues), source, column.type);
  if (typed) return typed;
  throw new Inexpressible(`${code(column.name)} is stored as ${source.stored}`);
}

function asType(sql: string, { type: from, stored }: Stored, type: ColumnType): Typed | undefined {
  const outsideCalendar = `${sql} < '0001-01-01' or ${sql} >= '10000-01-01'`;
  if (from === "boolean" && type === "boolean") return { sql, places: 0 };
  if (from === "date" && (type === "date" || type === "timestamp")) {
    return { sql: `cast(${sql} as ${type})`, places: 0, doubt: outsideCalendar };
  }
  if (from === "timestamp" && type === "timestamp") {
    const doubt = /_NS$/.test(stored) ? `epoch_ns(${sql}) % 1000 <> 0` : outsideCalendar;
    return { sql: `make_timestamp(epoch_us(${sql}))`, places: 0, doubt };
  }
  if (type !== "integer" && type !== "decimal") return undefined;
  if (from === "integer")
    return { sql: `cast(${sql} as ${/^U?HUGE|^UBIG/.test(stored) ? "hugeint" : "bigint"})`, places: 0 };
  if (stored === "DOUBLE") {
    const exact = `try_cast(${sql} as ${type === "integer" ? "bigint" : DOUBLE.type})`;
    const below = type === "integer" ? 1e15 : DOUBLE.below;
    const doubt = `not abs(${sql}) < ${below} or cast(${exact} as double) <> ${sql}`;
    return type === "integer"
      ? { sql: exact, places: 0, doubt }
      : { sql: exact, places: DOUBLE.places, uneven: true, doubt };
  }
  const places = /^DECIMAL\(\d+,(\d+)\)$/.exec(stored)?.[1];
  return places !== undefined && (type === "decimal" || places === "0") ? { sql, places: Number(places) } : undefined;
}

/** Every later pass would trim, compose and look for missing values. Few columns need that, and this finds which. */
async function survey(session: Session, typed: Typed[], texts: number[], missingValues: string[]) {
  const marks = ["", ...missingValues].map(DUCKDB.text);
  const tests = texts.flatMap((field) => {
    const text = `cast(${fieldName(field)} as varchar)`;
    const ends = [..."\t\n\v\f\r "].map((space) => `ends_with(${text}, ${DUCKDB.text(space)})`);
    const padded = `(${text} < '!' and ${text} <> '') or ${ends.join(" or ")}`;
    return [`strlen(${text}) <> length(${text})`, padded, `${text} in (${marks})`];
  });
  const doubts = typed.flatMap(({ doubt }) => doubt ?? []);
  const found = await holdOfSomeRow(session, [...tests, ...doubts]);
  if (found.includes(true, tests.length)) throw new Inexpressible("some value is not plainly of its column's type");
  return new Map(
    texts.map((field, i) => {
      const [wide, padded, marked] = found.slice(3 * i, 3 * i + 3);
      return [field, { wide, padded: wide || padded, marked }];
    }),
  );
}

async function holdOfSomeRow(session: Session, tests: string[]): Promise<boolean[]> {
  const found: boolean[] = [];
  for (const group of inGroups(tests)) {
    // A test costs less in a filter than in an aggregate, and few rows pass this one.
    const answers = group.map((test) => `bool_or(${test})`);
    const [row] = await session.rows(`select ${answers} from fields where ${group.join(" or ")}`);
    found.push(...row.map((answer) => answer === "true"));
  }
  return found;
}
