// Makes and reads Parquet files with a DuckDB of the tests' own.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { type ContractDefinition, defineContract } from "@rowgate/core";
import { parse } from "csv-parse/sync";
import { onTestFinished } from "vitest";
import { type GateOptions, gateFile } from "../gate-file.ts";

const connection = await (await DuckDBInstance.create(":memory:", { threads: "1" })).connect();
await connection.run("set TimeZone = 'UTC'");

/** Every value is text. */
export async function select(sql: string) {
  return (await connection.runAndReadAll(`select columns(*)::varchar from (${sql})`)).getRowsJson();
}

export function workshop() {
  const folder = mkdtempSync(join(tmpdir(), "rowgate-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  let runs = 0;
  return {
    folder,
    text(name: string, ...lines: string[]) {
      writeFileSync(join(folder, name), `${lines.join("\n")}\n`);
      return join(folder, name);
    },
    async parquet(name: string, sql: string, ...options: string[]) {
      await connection.run(`copy (${sql}) to '${join(folder, name)}' (${["format parquet", ...options]})`);
      return join(folder, name);
    },
    /** No share of bad rows blocks the batch. */
    async check(
      source: Parameters<typeof gateFile>[0],
      keys: Omit<ContractDefinition, "dataset">,
      options?: Partial<GateOptions>,
    ) {
      const contract = defineContract({ dataset: "orders", max_quarantined: "100%", ...keys });
      const out = join(folder, `out-${runs++}`);
      const { report, files } = await gateFile(source, { contract, out, at: "2026-08-05T02:00:00Z", ...options });
      const quarantine: Record<string, string>[] = files
        ? parse(readFileSync(files.quarantine), { columns: true, record_delimiter: "\n" })
        : [];
      return {
        report,
        quarantine,
        clean: files?.clean ?? "",
        reasonsByRow: Object.fromEntries(quarantine.map(({ _row, _reasons }) => [_row, _reasons])),
        rule: (id: string) => report.checks.find((check) => check.id === id),
      };
    },
  };
}
