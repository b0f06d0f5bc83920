import { Command, InvalidArgumentError } from "@commander-js/extra-typings";
import { datasetOption, skipOption } from "../../contract-flags.ts";
import { nonEmpty, wholeNumber } from "../../flags.ts";
import { whereOption } from "../../reading-flags.ts";

const AFTER_FLAGS = `
Exit status:
  0  they agree
  1  they differ
  2  it could not run: an unreadable source, a missing column or a bad flag

Examples:
  Compare what was published with the provider's statement
  $ rowgate reconcile rowgate-out/orders/clean.csv provider.csv --key order_id --sum line_total

  The provider has other names, and every difference is wanted
  $ rowgate reconcile orders.parquet provider.csv --key order_id --sum line_total \\
      --as order_id=reference --as line_total=amount --out differences.csv`;

function columns(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => nonEmpty(name.trim()))];
}

function renamings(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, other] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (name && other) return { ...earlier, [name]: other };
  throw new InvalidArgumentError("Write it as COLUMN=OTHER, such as line_total=amount.");
}

const declared = new Command("reconcile")
  .summary("compare two sources by their keys and sums")
  .description(
    "Compare two sources by their rows and exact sums, and list the keys that are missing, extra or different.",
  )
  .argument("<first>", "any source that `check` takes", nonEmpty)
  .argument("<second>", "the source that should agree with it", nonEmpty)
  .option("--key <columns>", "the columns that identify a row, with commas between", columns)
  .option("--sum <columns>", "the number columns to add up, in all and for each key", columns)
  .option("--as <column=other>", "what the second source calls a column; repeat it for each", renamings)
  .option("-c, --contract <file>", "read the columns with its types and aliases (default: keys are text)", nonEmpty)
  .addOption(datasetOption())
  .addOption(skipOption())
  .addOption(whereOption())
  .option("--encoding <name>", "the sources' encoding, such as windows-1252 (default: UTF-8)", nonEmpty)
  .option("--limit <count>", "how many keys of each kind to show", wholeNumber(0, 10_000), 10)
  .option("--out <file>", "write every key that differs to this CSV file", nonEmpty)
  .option("--json", "print the result as JSON")
  .addHelpText("after", AFTER_FLAGS);

export type ReconcileFlags = ReturnType<typeof declared.opts>;

export const reconcileCommand = declared.action(async (first, second, flags) =>
  (await import("./run.ts")).run(first, second, flags),
);
