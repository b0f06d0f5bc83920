import { type BytesOptions, type BytesRun, type Contract, gateBytes, type Report, tablesOf } from "@rowgate/core";
import { type Companions, openCompanions } from "./companions.ts";
import { databaseIn } from "./duckdb/database.ts";
import type { GateOptions } from "./gate-file.ts";
import { jsonLinesOf } from "./json-lines.ts";
import { withSources } from "./with-sources.ts";

export interface Quarantined<Given> {
  /** Its index in the array. */
  row: number;
  reasons: string[];
  details: string;
  record: Given;
}

export interface ObjectsRun<Given = object> {
  report: Report;
  /** Empty if the batch was blocked. A number that a double cannot hold is text. */
  clean: Record<string, unknown>[];
  quarantine: Quarantined<Given>[];
}

export async function gateObjects<Given extends object>(
  records: readonly Given[],
  {
    contract,
    name = "objects",
    at,
    history,
    with: companions,
  }: Pick<GateOptions, "contract" | "with" | "at" | "name" | "history">,
): Promise<ObjectsRun<Given>> {
  const pieces: Uint8Array[] = [];
  for await (const piece of jsonLinesOf(records)) pieces.push(Buffer.from(piece));
  const options: BytesOptions = { contract, name, format: "jsonl", at, history };
  const run = await withTables(contract, companions, (more) =>
    gateBytes(Buffer.concat(pieces), { ...options, ...more }),
  );
  const { cleanObjects, reasonsIn } = await import("./read-back.ts");
  const quarantine = reasonsIn(run.quarantine).map((reasons) => ({ ...reasons, record: records[reasons.row] }));
  return { report: run.report, clean: cleanObjects(run.clean), quarantine };
}

/** Only companion tables and queries need a folder to work in. */
async function withTables(
  contract: Contract,
  given: Companions | undefined,
  run: (more: Pick<BytesOptions, "with" | "database">) => Promise<BytesRun>,
): Promise<BytesRun> {
  if (tablesOf(contract).length === 0 && !contract.rules.some(({ kind }) => kind === "sql")) return run({});
  return withSources(undefined, {}, async (sources) => {
    const opened = await openCompanions(sources, contract, given);
    const texts = [...opened].map(([name, { file, size, table }]) => {
      const text = new Uint8Array(size);
      sources.disk.read(file, text, 0);
      return [name, { text, table }];
    });
    return run({ with: Object.fromEntries(texts), database: databaseIn(sources) });
  });
}
