import { code, listed, logicalTime } from "@rowgate/core";
import { DUCKDB, hasSql, scriptOf } from "@rowgate/core/sql";
import { readChosen } from "../../chosen-contract.ts";
import { coloursOf } from "../../terminal/colours.ts";
import { printable, printableLines } from "../../terminal/printable.ts";
import type { ExplainFlags } from "./command.ts";

export async function run(file: string, { table, at, ...choice }: ExplainFlags): Promise<void> {
  const contract = await readChosen(file, choice);
  const comment = (text: string) => coloursOf(process.stdout).dim(`-- ${printable(text)}`);
  // Through a pipe the script must stay as it is, and only a terminal can be harmed by it.
  const shown = process.stdout.isTTY ? printableLines : String;
  const parts = scriptOf(contract, DUCKDB, logicalTime(at), table).map(({ purpose, sql }) => {
    return `${comment(purpose)}\n${shown(sql)};\n`;
  });
  const others = contract.rules.filter((rule) => !hasSql(rule)).map(({ id }) => code(id));
  if (others.length > 0) parts.push(`${comment(`Not here, as they weigh whole tables: ${listed(others)}.`)}\n`);
  process.stdout.write(parts.join("\n"));
}
