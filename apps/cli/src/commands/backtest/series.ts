// A series is read by the gate, so it may be saved in any way that a batch may.

import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gateFile } from "@rowgate/connectors";
import { type CheckResult, defineContract, type Problem, RowgateError } from "@rowgate/core";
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
  const out = await mkdtemp(join(tmpdir(), "rowgate-series-"));
  try {
    const { report, files } = await gateFile(file, { contract: SERIES, out, outFormat: "csv" });
    if (!files?.clean) {
      // Checks come in the order in which one fault causes the next, so the first is the one to mend.
      const failures = report.checks.filter(({ outcome }) => outcome === "failed");
      throw new RowgateError(problemOf(failures[0], file));
    }
    // Clean times and integers hold no comma or quote.
    const [, ...lines] = (await readFile(files.clean, "utf8")).trimEnd().split("\n");
    return lines.map((line) => batchOfCells(line.split(",")));
  } finally {
    await rm(out, { recursive: true, force: true });
  }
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
