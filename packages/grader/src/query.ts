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
  sql: string,
  challenge: Pick<Challenge, "name" | "batch" | "contract" | "companions">,
  running: Running,
): Promise<Gated["reasons"]> {
  if (sql.trim() === "") {
    const hint = "Write one that returns the bad rows, as in `select _row from batch where amount < 0`.";
    throw new RowgateError({ message: "there is no query", hint });
  }
  try {
    return (await gateText(contractFor(sql, challenge.contract), challenge, running)).reasons;
  } catch (cause) {
    if (!(cause instanceof RowgateError)) throw cause;
    const problems = cause.problems.map((problem) => ({ ...reworded(problem), place: placeOf(cause, sql) }));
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

/**
 * DuckDB quotes a part of the line at fault. Its count leaves out the comments that come first, so the quotation is
 * looked for. Once the query runs it is inside another statement, and neither can be trusted.
 */
function placeOf(error: unknown, sql: string): Place | undefined {
  if (!(error instanceof Error)) return undefined;
  const [, counted, quoted] = /\nLINE (\d+): (?:\.\.\.)?(.*?)(?:\.\.\.)?\r?\n/.exec(error.message) ?? [];
  if (!quoted) return placeOf(error.cause, sql);
  if (!/(Parser|Binder|Catalog) Error/.test(error.message)) return undefined;
  const index = sql.split("\n").findIndex((text, i) => i + 1 >= Number(counted) && text.includes(quoted));
  return index < 0 ? undefined : { file: "query", line: index + 1 };
}
