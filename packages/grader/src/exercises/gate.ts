import { type Contract, gateBytes, type Report, RowgateError } from "@rowgate/core";
import { type Paper, readCsv } from "./rows/paper.ts";

/** A contract that fails one of these has not looked at the rows. */
const OF_STRUCTURE = ["schema.missing_columns", "schema.duplicate_columns"];

/** Runs a learner's contract. Its `with:` opens no file: it gets the exercise's own tables. */
export async function gateText(
  contract: Contract,
  { name, batch, companions }: Pick<Paper, "name" | "batch" | "companions">,
  at?: Date,
): Promise<{ report: Report; reasons: Map<number, string[]> }> {
  const tables = Object.entries(companions).map(([table, text]) => [table, Buffer.from(text)]);
  const { report, quarantine } = await gateBytes(Buffer.from(batch), {
    contract,
    name,
    with: Object.fromEntries(tables),
    at,
  });
  const broken = report.checks.filter(
    ({ id, outcome }) => outcome === "error" || (outcome === "failed" && OF_STRUCTURE.includes(id)),
  );
  if (broken.length > 0) throw new RowgateError(broken.map(({ message, hint }) => ({ message, hint })));
  const rows = readCsv(new TextDecoder().decode(quarantine));
  return { report, reasons: new Map(rows.map(({ _row, _reasons }) => [Number(_row), _reasons.split(";")])) };
}
