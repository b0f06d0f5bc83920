import { Command } from "@commander-js/extra-typings";
import { nonEmpty, wholeNumber } from "../../flags.ts";
import { serverOption } from "../../history.ts";

const AFTER_FLAGS = `
Examples:
  See what the monitors would have said of last year's row counts
  $ rowgate backtest counts.csv

  Try other settings on a dataset's recorded batches
  $ rowgate backtest orders --contract orders.yaml`;

const declared = new Command("backtest")
  .summary("replay past batches through the monitors")
  .description("Judge each past batch by those before it, as a check would have. Nothing is recorded or sent.")
  .argument("<series>", "a CSV file of `at`, `rows` and optionally `nulls`, or the name of a dataset", nonEmpty)
  .option("-c, --contract <file>", "use this contract's `monitors` and `sla` instead of the dataset's own", nonEmpty)
  .option("--last <count>", "replay only the latest batches (default: a whole file, 1000 of a dataset)", wholeNumber(1))
  .addOption(serverOption())
  .option("--json", "print the alarms as JSON")
  .addHelpText("after", AFTER_FLAGS);

export type BacktestFlags = ReturnType<typeof declared.opts>;

export const backtestCommand = declared.action(async (series, flags) => (await import("./run.ts")).run(series, flags));
