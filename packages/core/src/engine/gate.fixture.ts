// Gates a few lines of text, for the tests of the engine.

import { parse } from "csv-parse/sync";
import { decode, encode } from "../bytes.ts";
import type { ContractDefinition } from "../contract/definition.ts";
import { defineContract } from "../contract/load.ts";
import { type BytesOptions, gateBytes } from "./in-memory.ts";

export interface Options extends Partial<Omit<BytesOptions, "contract" | "with">> {
  /** More keys of the contract. */
  contract?: Partial<ContractDefinition>;
  with?: Record<string, string>;
}

export function lines(...all: string[]): string {
  return `${all.join("\n")}\n`;
}

/** No share of bad rows blocks the batch, unless the options say so. */
export async function check(columns: ContractDefinition["columns"], input: string | Uint8Array, options: Options = {}) {
  const { contract, with: tables = {}, ...rest } = options;
  const { report, ...outputs } = await gateBytes(typeof input === "string" ? encode(input) : input, {
    name: "batch",
    at: "2026-08-05T02:00:00Z",
    ...rest,
    contract: defineContract({ dataset: "test", max_quarantined: "100%", columns, ...contract }),
    with: Object.fromEntries(Object.entries(tables).map(([name, text]) => [name, encode(text)])),
  });
  const quarantine: Record<string, string>[] = parse(decode(outputs.quarantine), {
    columns: true,
    record_delimiter: "\n",
  });
  return {
    report,
    clean: decode(outputs.clean),
    quarantine,
    quarantineText: decode(outputs.quarantine),
    reasonsByRow: Object.fromEntries(quarantine.map((record) => [record._row, record._reasons.split(";")])),
    rule: (id: string) => report.checks.find((result) => result.id === id),
    column: (name: string) => report.columns.find((profile) => profile.name === name),
  };
}
