import { Command, Option } from "@commander-js/extra-typings";
import { ANY_CONTRACT, datasetOption, skipOption } from "../../contract-flags.ts";
import { nonEmpty } from "../../flags.ts";

const AFTER_FLAGS = `
Examples:
  Start a contract from a model's dbt tests
  $ rowgate convert models/schema.yml --dataset orders > orders.yaml

  Share a contract with tools that read ODCS
  $ rowgate convert orders.yaml --to odcs > orders.odcs.yaml`;

const declared = new Command("convert")
  .summary("print a contract in another format")
  .description("Print a contract's translation, and name on standard error what the target cannot say.")
  .argument("<contract>", ANY_CONTRACT, nonEmpty)
  .addOption(
    new Option("--to <format>", "the format to print").choices(["rowgate", "odcs"] as const).default("rowgate"),
  )
  .addOption(datasetOption())
  .addOption(skipOption())
  .addHelpText("after", AFTER_FLAGS);

export type ConvertFlags = ReturnType<typeof declared.opts>;

export const convertCommand = declared.action(async (file, flags) => (await import("./run.ts")).run(file, flags));
