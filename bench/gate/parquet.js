import { renameSync, rmSync } from "node:fs";

export const isParquet = (path) => path.endsWith(".parquet");

const quoted = (path) => `'${path.replaceAll("'", "''")}'`;

async function query(sql) {
  const { DuckDBInstance } = await import("@duckdb/node-api");
  const instance = await DuckDBInstance.create();
  const rows = (await (await instance.connect()).runAndReadAll(sql)).getRows();
  instance.closeSync();
  return rows;
}

/** Rewrites a CSV file of orders with typed columns. A cell that is not of its type is lost, and so still a defect. */
export async function turnIntoParquet(path) {
  const text = `${path}.csv`;
  renameSync(path, text);
  const types = { ordered_on: "date", qty: "bigint", unit_price: "decimal(12, 2)", line_total: "decimal(12, 2)" };
  // A cast of the bare column would be handed to the reader, which stops at a bad cell.
  const typed = Object.entries(types).map(([name, type]) => `try_cast(trim(${name}) as ${type}) as ${name}`);
  await query(
    `copy (select * replace (${typed}) from read_csv(${quoted(text)}, all_varchar = true)) to ${quoted(path)}`,
  );
  rmSync(text);
}

export async function countRows(path) {
  return Number((await query(`select count(*) from ${quoted(path)}`))[0][0]);
}
