// A `pii` column is left out of a companion rather than masked: a check that needs it then fails to run,
// where one that was given `***` would come to a wrong verdict.

import { dirname, extname, join } from "node:path";
import { gateFile } from "@rowgate/connectors";
import { code, defineContract, listed, type Problem, RowgateError } from "@rowgate/core";
import type { Companion, Job } from "./job.ts";

/** The file of each of a job's tables. The copies go beside its outputs. */
export async function companionFiles({
  companions,
  out,
}: Pick<Job, "companions" | "out">): Promise<Record<string, string>> {
  const files: [string, string][] = [];
  for (const [index, companion] of companions.entries())
    files.push([companion.table, await narrowed(companion, join(dirname(out), `table-${index}`))]);
  return Object.fromEntries(files);
}

async function narrowed({ table, path, only }: Companion, out: string): Promise<string> {
  if (!only) return path;
  const contract = defineContract({
    dataset: "companion",
    on_fail: "block",
    allow_empty: true,
    extra_columns: "drop",
    columns: Object.fromEntries(only.map(({ name, type }) => [name, { type, trim: false, may_be_absent: true }])),
  });
  const { files } = await gateFile(path, {
    contract,
    out,
    outFormat: extname(path) === ".parquet" ? "parquet" : "csv",
  });
  if (files?.clean) return files.clean;
  throw new RowgateError({ message: `the table ${code(table)} cannot be read without its \`pii\` columns` });
}

/** Says why a table may lack a column that its dataset has. */
export function explained(problem: Problem, { companions }: Pick<Job, "companions">): Problem {
  const tables = companions.filter(({ only }) => only).map(({ table }) => code(table));
  if (tables.length === 0 || !/column/i.test(problem.message)) return problem;
  const hint = `A server leaves out the \`pii\` and extra columns of ${listed(tables)}.`;
  return { ...problem, hint: problem.hint ? `${problem.hint} ${hint}` : hint };
}
