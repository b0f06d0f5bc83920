import { code, listed } from "@rowgate/core";
import { toOdcs } from "@rowgate/core/odcs";
import { readChosen } from "../../chosen-contract.ts";
import { warn } from "../../terminal/output.ts";
import { printableLines } from "../../terminal/printable.ts";
import type { ConvertFlags } from "./command.ts";

export async function run(file: string, { to, ...choice }: ConvertFlags): Promise<void> {
  const contract = await readChosen(file, choice);
  const { text, unsaid } = to === "odcs" ? toOdcs(contract) : { text: contract.text, unsaid: [] };
  process.stdout.write(process.stdout.isTTY ? printableLines(text) : text);
  const all = (names: string[]) => listed(names.map(code), "and", Infinity);
  const skipped = contract.skipped.map(([name]) => name);
  if (skipped.length > 0) warn(`the translation leaves out ${all(skipped)}`);
  if (unsaid.length > 0)
    warn(`ODCS cannot say ${all(unsaid)}. The file has them as extensions, which only Rowgate reads.`);
}
