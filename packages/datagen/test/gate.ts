// Gives a generated batch to the gate, whose verdict the tests hold against the ledger.

import { gateBytes, parseContract } from "@rowgate/core";
import { parse } from "csv-parse/sync";

/** The reasons for each quarantined row, by row. */
export async function gate({ name, batch, contract, companions }, at = undefined) {
  const tables = Object.entries(companions).map(([table, text]) => [table, Buffer.from(text)]);
  const options = { contract: parseContract(contract, "contract.yaml"), name, with: Object.fromEntries(tables), at };
  const { report, quarantine } = await gateBytes(Buffer.from(batch), options);
  const records = parse(Buffer.from(quarantine), { from: 2, bom: true });
  return { report, reasons: new Map(records.map(([row, , reasons]) => [Number(row), reasons.split(";").sort()])) };
}

/** The kinds of defect in each bad row, by row. */
export function ledgerOf({ defects }) {
  const ledger = new Map();
  for (const { row, kind } of defects) ledger.set(row, [...(ledger.get(row) ?? []), kind].sort());
  return ledger;
}
