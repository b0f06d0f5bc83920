import { parse } from "csv-parse/sync";
import { decode, encode } from "../bytes.ts";
import { parseContract } from "../contract/load.ts";
import { gateBytes } from "../engine/in-memory.ts";
import { RowgateError } from "../problem.ts";
import type { Choice } from "./translate.ts";

/** Gates some lines with a contract in any format. `reasons` are by row. */
export async function gateWith(text: string, lines: string[], choice: Choice = {}) {
  const contract = parseContract(text, "table.yaml", choice);
  const run = await gateBytes(encode(`${lines.join("\n")}\n`), {
    contract,
    name: "batch",
    at: "2026-08-05T00:00:00Z",
  });
  const quarantine: Record<string, string>[] = parse(decode(run.quarantine), { columns: true });
  return {
    ...run.report,
    clean: decode(run.clean),
    reasons: Object.fromEntries(quarantine.map((record) => [record._row, record._reasons])),
    failed: run.report.checks.filter(({ outcome }) => outcome === "failed").map(({ id }) => id),
  };
}

export function refusalOf(text: string) {
  try {
    parseContract(text, "table.yaml");
  } catch (error) {
    if (error instanceof RowgateError) return error.message;
    throw error;
  }
  throw new Error("the contract loaded");
}
