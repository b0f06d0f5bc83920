import { Command } from "@commander-js/extra-typings";
import { nonEmpty } from "../../flags.ts";
import { delimiterOption, encodingOption, formatOption, whereOption } from "../../reading-flags.ts";

const AFTER_FLAGS = `
Examples:
  See the proposal
  $ rowgate infer orders.csv

  Keep it, and gate the next batch with it
  $ rowgate infer orders.csv --out orders.yaml
  $ rowgate check tomorrow.csv -c orders.yaml`;

const declared = new Command("infer")
  .summary("propose a contract from a batch")
  .description(
    "Propose a contract from a batch, which may be dirty. Each rule has its evidence and the rows that it flags.",
  )
  .argument("<source>", "a source that `check` reads, or - for standard input", nonEmpty)
  .option("--out <file>", "where the contract goes (default: standard output)", nonEmpty)
  .option("--force", "replace that file if it exists")
  .option("--dataset <name>", "the dataset's name (default: from the source's)", nonEmpty)
  .option("--ai", "also try a model's suggestions; it is sent the proposal, and no rows")
  .option("--json", "print the contract and its rules as JSON")
  .addOption(whereOption())
  .addOption(formatOption())
  .addOption(delimiterOption())
  .addOption(encodingOption())
  .addHelpText("after", AFTER_FLAGS);

export type InferFlags = ReturnType<typeof declared.opts>;

export const inferCommand = declared.action(async (source, flags) => (await import("./run.ts")).run(source, flags));
