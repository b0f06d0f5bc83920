import { withScratchDatabase } from "@rowgate/connectors/scratch-database";
import { type Contract, code, type Database, gateBytes, listed, type Report, RowgateError } from "@rowgate/core";
import { readCsv } from "./csv.ts";
import { QUERY_HINT, TOO_LARGE } from "./sandbox/limits.ts";
import type { Challenge } from "./trial/trial.ts";

/** A contract that fails one of these has not looked at the rows. */
const OF_STRUCTURE = ["schema.missing_columns", "schema.duplicate_columns"];

/** When the batch is checked, and the limits of its queries. */
export type Running = { at?: Date } & Parameters<typeof withScratchDatabase>[0];

export interface Gated {
  report: Report;
  /** By quarantined row. */
  reasons: Map<number, string[]>;
}

/** Runs a submitted contract. Its `with:` opens no file: it gets the batch's own tables. */
export async function gateText(
  contract: Contract,
  { name, batch, companions }: Pick<Challenge, "name" | "batch" | "companions">,
  { at, ...limits }: Running,
): Promise<Gated> {
  const tables = Object.fromEntries(Object.entries(companions).map(([table, text]) => [table, Buffer.from(text)]));
  const run = (database?: Database) => gateBytes(Buffer.from(batch), { contract, name, with: tables, at, database });
  const hasQuery = contract.rules.some(({ kind }) => kind === "sql");
  const { report, quarantine } = await (hasQuery ? withScratchDatabase(limits, run) : run()).catch((error) => {
    throw withOwnAdvice(error, Object.keys(companions));
  });
  const broken = report.checks.filter(
    ({ id, outcome }) => outcome === "error" || (outcome === "failed" && OF_STRUCTURE.includes(id)),
  );
  if (broken.length > 0) throw new RowgateError(broken.map(({ message, hint }) => ({ message, hint })));
  const rows = readCsv(new TextDecoder().decode(quarantine));
  return { report, reasons: new Map(rows.map(({ _row, _reasons }) => [Number(_row), _reasons.split(";")])) };
}

/** The gate's advice is to give a missing table, or more memory, and here neither can be given. */
function withOwnAdvice(cause: unknown, companions: string[]): unknown {
  if (!(cause instanceof RowgateError)) return cause;
  // DuckDB advises settings that are locked.
  if (cause.cause instanceof Error && "kind" in cause.cause && cause.cause.kind === "Out of Memory") {
    return new RowgateError({ ...TOO_LARGE, hint: QUERY_HINT }, { cause });
  }
  const names = listed(["batch", ...companions].map(code));
  const hint = companions.length > 0 ? `The tables here are ${names}.` : `The only table here is ${names}.`;
  const problems = cause.problems.map((problem) =>
    /`--with|only its tables/.test(problem.hint ?? "") ? { ...problem, hint } : problem,
  );
  return new RowgateError(problems, { cause });
}
