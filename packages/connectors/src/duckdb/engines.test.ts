// The same rows as CSV and as Parquet, and so through the vector engine and through DuckDB.

import fc from "fast-check";
import { expect, it } from "vitest";
import { comparable, KNOWN, partsOf, trial } from "../sql/trials.fixture.js";
import { select, workshop } from "./duckdb.fixture.ts";

const TRIALS = fc.sample(trial, { seed: 5, numRuns: 8 });

it.each(TRIALS.map((each, index) => [index, each]))(
  "gives the same run on both engines, in trial %i",
  async (_, made) => {
    const { contract, csv, query } = partsOf(made);
    const { text, parquet, check } = workshop();
    const options = { with: { known: text("known.csv", ...KNOWN) }, outFormat: "parquet" };

    const vector = await check(text("rows.csv", csv), contract, options);
    const duckdb = await check(await parquet("rows.parquet", query), contract, options);

    expect([vector.report.source.engine, duckdb.report.source.engine]).toEqual([undefined, "duckdb"]);
    const numbers = ["qty", "big", "price", "weight"].map((name) => `${name}::decimal(38,4) as ${name}`);
    const outcomeOf = async ({ report, quarantine, clean }) => ({
      ...comparable(report),
      quarantine: quarantine.map(({ _row, _reasons, _details, code }) => ({ _row, _reasons, _details, code })),
      clean: await select(`select * replace (${numbers}) from '${clean}'`),
    });
    expect(await outcomeOf(duckdb)).toEqual(await outcomeOf(vector));
  },
);
