import { Command, Option } from "@commander-js/extra-typings";
import { BATCH_FORMATS, MOST_DAYS, MOST_DIRT, MOST_ROWS, SCENARIOS } from "@rowgate/datagen/choices";
import { nonEmpty, numberUpTo, wholeNumber } from "../../flags.ts";

const AFTER_FLAGS = `
Scenarios:
${Object.entries(SCENARIOS)
  .map(([name, about]) => `  ${name.padEnd(10)}${about}`)
  .join("\n")}

Examples:
  Write batch.csv, contract.yaml and truth.json to rowgate-data/orders/
  $ rowgate generate orders --seed 7

  Make test data that breaks each rule of your own contract
  $ rowgate generate orders.yaml --rows 100000 --out fixtures

  Make 90 daily batches, with labelled incidents
  $ rowgate generate payments --days 90`;

const declared = new Command("generate")
  .summary("make a batch with known defects")
  .description("Make a batch of realistic rows, inject defects into it, and write down where they are.")
  .argument("<scenario|contract>", "a scenario from the list below, or a contract file", nonEmpty)
  .option("--rows <count>", "the batch's size, or a usual weekday's (default: 1000)", wholeNumber(1, MOST_ROWS))
  .option("--seed <text>", "the same seed gives the same bytes (default: a fresh one)", nonEmpty)
  .option("--out <folder>", "where the files go (default: rowgate-data/<dataset>)", nonEmpty)
  .addOption(new Option("--format <format>", "the batch's format, if not the scenario's own").choices(BATCH_FORMATS))
  .option("--dirt <factor>", "scales the rate of every defect; 0 is a clean batch (default: 1)", numberUpTo(MOST_DIRT))
  .option("--days <count>", "make a history of this many daily batches", wholeNumber(1, MOST_DAYS))
  .option("--end <date>", "the date of a history's last batch (default: 2026-06-30)", nonEmpty)
  .option("--json", "print the summary as JSON")
  .addHelpText("after", AFTER_FLAGS);

export type GenerateFlags = ReturnType<typeof declared.opts>;

export const generateCommand = declared.action(async (name, flags) => (await import("./run.ts")).run(name, flags));
