import { Command } from "@commander-js/extra-typings";
import { ANY_CONTRACT, datasetOption, skipOption } from "../../contract-flags.ts";
import { nonEmpty } from "../../flags.ts";

const AFTER_FLAGS = `
Examples:
  Read the SQL of a contract's rules
  $ rowgate explain orders.yaml

  Run it on a table of your own, and list each row's failures
  $ rowgate explain orders.yaml --table staging_orders | duckdb -readonly shop.duckdb`;

const declared = new Command("explain")
  .summary("show a contract's rules as SQL")
  .description("Print a contract's rules about rows as a DuckDB script, which lists each row's failures.")
  .argument("<contract>", ANY_CONTRACT, nonEmpty)
  .addOption(datasetOption())
  .addOption(skipOption())
  .option("--table <name>", "the table that the script reads (default: the dataset's name)", nonEmpty)
  .option("--at <timestamp>", "the time that `now()` stands for (default: the clock)", nonEmpty)
  .addHelpText("after", AFTER_FLAGS);

export type ExplainFlags = ReturnType<typeof declared.opts>;

export const explainCommand = declared.action(async (file, flags) => (await import("./run.ts")).run(file, flags));
