// A validator in SQL. It runs as a contract's `sql` check does, so what passes here can be pasted into one.

import {
  type Column,
  type Contract,
  code,
  defineContract,
  type Place,
  type Problem,
  parseContract,
  RowgateError,
} from "@rowgate/core";
import { CONTRACT_FILE } from "@rowgate/datagen";
import { type Gated, gateText, type Running } from "./gate.ts";
import type { Challenge } from "./trial/trial.ts";

const CHECK = "your_query";

/** The comments and spaces before a query, which make DuckDB lose the place of a fault. */
const PREAMBLE = /^(?:\s|--.*|\/\*(?:(?!\/\*)[\s\S])*?\*\/)*/;

/** Text is left as it came, since tidying it may be the task. */
function typeOf({ type, format }: Column) {
  return type === "string" ? { trim: false } : { type, ...(format === undefined ? {} : { format }) };
}

/** The types of the batch's own contract, and none of its rules. */
function contractFor(sql: string, own: string): Contract {
  const { dataset, columns, missingValues } = parseContract(own, CONTRACT_FILE);
  return defineContract({
    dataset,
    missing_values: missingValues,
    columns: Object.fromEntries(columns.map((column) => [column.name, typeOf(column)])),
    checks: [{ name: CHECK, sql, on_fail: "quarantine" }],
  });
}

/** The rows that the query returns, and those that could not be loaded into its table. */
export async function flagByQuery(
  source: string,
  challenge: Pick<Challenge, "name" | "batch" | "contract" | "companions">,
  running: Running,
): Promise<Gated["reasons"]> {
  const sql = source.replace(PREAMBLE, "");
  if (sql === "") {
    const hint = "Write one that returns the bad rows, as in `select _row from batch where amount < 0`.";
    throw new RowgateError({ message: "there is no query", hint });
  }
  try {
    return (await gateText(contractFor(sql, challenge.contract), challenge, running)).reasons;
  } catch (cause) {
    if (!(cause instanceof RowgateError)) throw cause;
    const place = placeOf(cause, source.split("\n").length - sql.split("\n").length);
    const problems = cause.problems.map((problem) => ({ ...reworded(problem), place }));
    throw new RowgateError(problems, { cause });
  }
}

/** Its author has seen no contract, and so no check and no quarantine. */
function reworded({ message, hint }: Problem): Problem {
  if (!message.endsWith("which rows to quarantine")) return { message: message.replace(` ${code(CHECK)}`, ""), hint };
  return {
    message: "the query does not return `_row` for each of its rows",
    hint: "Select that column of `batch`, which is each row's position. It may not be null.",
  };
}

/** Only of a fault found before the query runs. It then runs inside another, whose lines DuckDB counts instead. */
function placeOf(error: unknown, linesBefore: number): Place | undefined {
  if (!(error instanceof Error)) return undefined;
  const line = /(?:Parser|Binder|Catalog) Error: .*\nLINE (\d+): /s.exec(error.message)?.[1];
  return line === undefined ? placeOf(error.cause, linesBefore) : { file: "query", line: linesBefore + Number(line) };
}
