// Runs a contract's own queries, which can see the tables that they are given and do nothing else.

import {
  type Answer,
  code,
  listed,
  type Question,
  RowgateError,
  type SqlRule,
  type Staged,
  type StagedColumn,
} from "@rowgate/core";
import { DUCKDB } from "@rowgate/core/sql";
import { isText, printValue } from "@rowgate/core/values";
import { exactType, MOST_DIGITS, parquetAt, selectStaged } from "./files.ts";
import { inferTypes } from "./infer-types.ts";
import { DuckDBFailure, Session, type Surroundings } from "./session.ts";

const { identifier, text: literal } = DUCKDB;

const ROW = "_row";
/** Another name for the batch's table, which needs no quotes whatever the dataset is called. */
const BATCH = "batch";
const ROWS_SHOWN = 3;

export function answer(surroundings: Surroundings, question: Question): Promise<Answer[]> {
  return Session.with({ ...surroundings, columns: question.batch.columns.length }, async (session) => {
    await loadTables(session, question);
    await fixClock(session, question);
    await session.run("set enable_external_access = false; set lock_configuration = true");
    await session.run("begin transaction read only");
    const inexact = question.batch.columns.filter((column) => typeInQueries(column) === undefined);
    const names = listed(inexact.map(({ name }) => code(name)));
    const hint = names ? `Some values of ${names} have more digits than SQL holds, and were rounded.` : undefined;
    const answers: Answer[] = [];
    for (const rule of question.rules) answers.push({ ...(await ask(session, rule, question)), hint });
    return answers;
  });
}

async function loadTables(session: Session, { dataset, batch, companions }: Question): Promise<void> {
  const create = (table: string, query: string) => session.run(`create table ${identifier(table)} as ${query}`);
  await create(dataset, widened(batch));
  for (const [table, rows] of companions) {
    if ("format" in rows) await create(table, `from ${parquetAt(rows.path)}`);
    else await create(table, await inferTypes(session, rows, batch.columns));
  }
  await session.run(`create view if not exists ${BATCH} as from ${identifier(dataset)}`);
}

/** The contract's type is exact, where the one that a number was stored in may not be. */
function typeInQueries(column: StagedColumn): string | undefined {
  return exactType(isText(column.type) ? column : { ...column, stored: undefined });
}

/** The product of two narrow decimals is narrow too, and overflows. Wide ones are slow to read from text. */
function widened(batch: Staged): string {
  const typeOf = (column: StagedColumn) =>
    typeInQueries(column) ?? (column.type === "timestamp" ? "TIMESTAMPTZ" : "DOUBLE");
  const types = batch.columns.map(typeOf);
  const wide = types.map((type) => type.replace(/^DECIMAL\(\d+/, `DECIMAL(${MOST_DIGITS}`));
  return selectStaged(batch, wide, { first: ROW, readAs: types });
}

/** A query's "now" is the batch's time, as an expression's is. */
async function fixClock(session: Session, { now }: Question): Promise<void> {
  const time = `${literal(printValue(now, "timestamp"))}::timestamptz`;
  const macros = [
    ...["now", "get_current_timestamp", "transaction_timestamp"].map((name) => `${name}() as ${time}`),
    ...["today", '"current_date"'].map((name) => `${name}() as ${time}::date`),
    `current_localtimestamp() as ${time}::timestamp`,
  ];
  await session.run(macros.map((macro) => `create macro ${macro}`).join("; "));
}

async function ask(session: Session, rule: SqlRule, { dataset, companions, withheld }: Question): Promise<Answer> {
  const withholds = withheld.includes(rule.id);
  const refusal = (why: string, hint?: string, cause?: DuckDBFailure) =>
    new RowgateError({ message: `the query ${code(rule.id)} ${why}`, hint }, { cause });
  const tables = listed([dataset, ...companions.keys()].map(code));
  const fail = (hidesValues: boolean) => (error: unknown) => {
    if (!(error instanceof DuckDBFailure)) throw error;
    if (error.kind === "Permission") throw refusal("reads a file", `It can read only its tables: ${tables}.`);
    if (hidesValues) throw refusal(`failed with a ${error.kind} error, whose text could show a \`pii\` value`);
    const hint = /^Table with/.test(error.reason) ? `It can read ${tables}. Give others with \`--with\`.` : undefined;
    throw refusal(`cannot run: ${hint ? error.reason.replace(/ Did you mean.*/, "") : error.reason}`, hint, error);
  };

  const columns = await session.columnsOfQuery(rule.sql).catch(fail(false));
  if (!columns) throw refusal("is not one `select`", "A check only reads, and returns the bad rows.");
  // This function takes nothing but a query that reads, with whatever comment or semicolon ends it.
  const result = `query(${literal(rule.sql)})`;
  const namesRows = rule.over === "received" && columns.some((name) => name.toLowerCase() === ROW);
  const flagged = namesRows ? await flaggedBy(session, result).catch(fail(withholds)) : undefined;
  if (flagged) return { flagged };
  if (rule.onFail === "quarantine") {
    throw refusal("does not say which rows to quarantine", `Have it return \`${ROW}\`, with no nulls.`);
  }
  const first = await session
    .rows(`select count(*) over (), * from ${result} limit ${ROWS_SHOWN}`)
    .catch(fail(withholds));
  const shown = first.map(([, ...values]) => values.map((value, i): [string, string | null] => [columns[i], value]));
  return { rows: Number(first[0]?.[0] ?? 0), first: withholds ? [] : shown };
}

/** Nothing, if some row of the result is no record of the batch, as in an outer join. */
async function flaggedBy(session: Session, result: string): Promise<Int32Array | undefined> {
  const rows: number[] = [];
  for await (const some of session.stream(`select distinct ${ROW}::integer from ${result} order by 1`)) {
    for (const [row] of some) {
      if (row === null) return undefined;
      rows.push(Number(row));
    }
  }
  return Int32Array.from(rows);
}
