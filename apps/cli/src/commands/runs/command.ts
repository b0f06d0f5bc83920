import { Command, Option } from "@commander-js/extra-typings";
import { RUN_STATUSES } from "@rowgate/api/choices";
import { nonEmpty, wholeNumber } from "../../flags.ts";
import { serverOption } from "../../history.ts";

const AFTER_FLAGS = `
Examples:
  $ rowgate runs
  $ rowgate runs --dataset orders --status blocked
  $ rowgate runs show`;

const list = new Command("list")
  .description("list runs, newest first (the default)")
  .argument("[dataset]", "only this dataset's", nonEmpty)
  .option("--dataset <name>", "the same, as a flag", nonEmpty)
  .addOption(new Option("--status <status>", "only those that ended so").choices(RUN_STATUSES))
  .option("--limit <count>", "how many", wholeNumber(1, 1000), 20)
  .addOption(serverOption())
  .option("--json", "print them as JSON");

const show = new Command("show")
  .description("show a run's verdict, failures and findings")
  .argument("[run]", "its id (default: the latest)", nonEmpty)
  .addOption(serverOption())
  .option("--json", "print it and its report as JSON");

export type ListFlags = ReturnType<typeof list.opts>;
export type ShowFlags = ReturnType<typeof show.opts>;

list.action(async (dataset, flags) => (await import("./run.ts")).list({ dataset, ...flags }));
show.action(async (id, flags) => (await import("./run.ts")).show(id, flags));

export const runsCommand = new Command("runs")
  .summary("list the recorded runs, or show one")
  .description("Every check is recorded. List the runs, or show one.")
  .addCommand(list, { isDefault: true })
  .addCommand(show)
  .addHelpText("after", AFTER_FLAGS);
