// Holds a cluster to the vector engine. A Spark job is slow to start, so each run carries many cases.

import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect } from "vitest";
import { select, workshop } from "../../../../packages/connectors/src/duckdb/duckdb.fixture.ts";
import { gateFile } from "../../../../packages/connectors/src/gate-file.ts";
import { comparable, KNOWN, partsOf, trial } from "../../../../packages/connectors/src/sql/trials.fixture.js";
import { defineContract } from "../../../../packages/core/src/index.ts";

/** The CSV goes through the vector engine, and the query's rows, as Parquet, through Spark. */
export async function expectSameRun(engine, { contract: keys, csv, query }, companions = () => ({})) {
  const place = workshop();
  const { folder, text, parquet, check } = place;
  const { here, onCluster = here } = await companions(place);
  const vector = await check(text("rows.csv", csv), keys, { with: here, outFormat: "parquet" });

  const contract = defineContract({ dataset: "orders", max_quarantined: "100%", ...keys });
  const publish = join(folder, "clean");
  const source = await parquet("rows.parquet", query);
  const options = { engine, contract, publish, with: onCluster, out: join(folder, "out"), at: vector.report.at };
  const { report } = await gateFile(source, { ...options, orderBy: "n" });

  expect(report.source.engine).toBe("spark");
  expect(vector.report.rows.clean * vector.report.rows.quarantined).toBeGreaterThan(0);
  const reasons = await select(`select _row, _reasons from '${publish}_quarantine/*.parquet'`);
  expect(Object.fromEntries(reasons)).toEqual(vector.reasonsByRow);
  expect(comparable(report)).toEqual(comparable(vector.report));
  const values = report.columns.map(({ name, type }) => {
    return `"${name}"::${{ integer: "decimal(38, 0)", decimal: "decimal(38, 8)", timestamp: "timestamptz" }[type] ?? "varchar"}`;
  });
  const cleanIn = (path) => select(`select ${values} from '${path}' order by n::integer`);
  expect(await cleanIn(`${publish}/*.parquet`)).toEqual(await cleanIn(vector.clean));
}

/** Typed columns under any of their rules, with keys that are sent to the cluster. */
export function expectSameOnTrial(engine, seed) {
  const [made] = fc.sample(trial, { seed, numRuns: 1 });
  return expectSameRun(engine, partsOf(made), ({ text }) => ({
    here: { known: text("known.csv", ...KNOWN) },
  }));
}

/** Columns of text, each from its list of cells. */
export function textParts(contract, cells) {
  const size = Math.max(...Object.values(cells).map(({ length }) => length));
  const rows = Array.from({ length: size }, (_, n) => [
    String(n),
    ...Object.values(cells).map((texts) => texts[n] ?? null),
  ]);
  const names = ["n", ...Object.keys(cells)];
  const literal = (text) => (text === null ? "null::varchar" : `'${text.replaceAll("'", "''")}'`);
  const query = `select * replace (n::integer as n) from (values ${rows.map((row) => `(${row.map(literal)})`)}) t(${names})`;
  return { contract, csv: stringify([names, ...rows]), query };
}
