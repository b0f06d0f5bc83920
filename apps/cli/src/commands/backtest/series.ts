// A series is read by the gate, so it may be saved in any way that a batch may.

import { readFile } from "node:fs/promises";
import { type CheckResult, defineContract, gateBytes, type Problem, RowgateError } from "@rowgate/core";
import type { Batch } from "@rowgate/core/monitors";

const SERIES = defineContract({
  dataset: "series",
  on_fail: "block",
  extra_columns: "drop",
  columns: {
    at: { type: "timestamp", required: true },
    rows: { type: "integer", required: true, min: 0, max: Number.MAX_SAFE_INTEGER },
    nulls: { type: "integer", min: 0, may_be_absent: true },
  },
  checks: [{ name: "nulls_among_rows", expect: "nulls <= rows" }],
});

const SHAPE = "A series has the columns `at` and `rows`, and may have `nulls`. Write times as in 2026-01-31T06:00:00Z.";

/** In the file's order. */
export async function readSeries(file: string): Promise<Batch[]> {
  const bytes = await readFile(file).catch((cause: Error) => {
    throw new RowgateError({ message: `cannot read the series: ${cause.message}`, place: { file } }, { cause });
  });
  const { report, clean } = await gateBytes(bytes, { contract: SERIES, name: file, outFormat: "csv" });
  const [failure] = report.checks.filter(({ outcome }) => outcome === "failed").sort(byFirstLine);
  if (failure) throw new RowgateError(problemOf(failure, file));
  // Clean times and integers hold no comma or quote.
  const [, ...lines] = new TextDecoder().decode(clean).trimEnd().split("\n");
  return lines.map((line) => batchOfCells(line.split(",")));
}

function byFirstLine(a: CheckResult, b: CheckResult): number {
  const [first, second] = [a, b].map(
    ({ id, examples }) => examples[0]?.line ?? (id.startsWith("schema") ? 0 : 2 ** 53),
  );
  return first - second;
}

function problemOf({ message, examples: [example] }: CheckResult, file: string): Problem {
  return { message: example?.message ?? message, hint: SHAPE, place: { file, line: example?.line } };
}

function batchOfCells([time, count, nulls]: string[]): Batch {
  const rows = Number(count);
  const batch = { at: Date.parse(time), rows, published: true };
  if (!nulls) return batch;
  const column = { name: "value", type: "string", origin: "contract", invalid: 0, distinct: 0 } as const;
  const columns = [{ ...column, nulls: Number(nulls) }];
  return { ...batch, profile: { rows, cleanRows: rows, header: [column.name], columns, measured: [] } };
}
