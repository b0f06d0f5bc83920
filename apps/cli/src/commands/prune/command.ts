import { Command, Option } from "@commander-js/extra-typings";
import { nonEmpty, period } from "../../flags.ts";

const AFTER_FLAGS = `
With --older-than, a dataset keeps its last batch, its last clean upload, and the runs of unresolved incidents.

Examples:
  Free the disk, and keep the figures that the monitors learn from
  $ rowgate prune --older-than 30d --files-only

  See what would go
  $ rowgate prune --older-than 2y --dry-run

  Forget a dataset that is retired
  $ rowgate prune --forget old_orders`;

const declared = new Command("prune")
  .summary("delete old runs, or their files")
  .description("Delete from the history. Nothing else ever does.")
  .option("--older-than <period>", "runs whose time is longer ago than this, such as 90d", period)
  .option("--dataset <name>", "only this dataset's", nonEmpty)
  .option("--files-only", "delete their quarantines and clean uploads, and keep the runs")
  .addOption(
    new Option("--forget <dataset>", "delete a dataset, with all its runs, contracts and incidents")
      .argParser(nonEmpty)
      .conflicts(["olderThan", "dataset", "filesOnly"]),
  )
  .option("--dry-run", "count, and delete nothing")
  .option("--json", "print the counts as JSON")
  .addHelpText("after", AFTER_FLAGS);

export type PruneFlags = ReturnType<typeof declared.opts>;

export const pruneCommand = declared.action(async (flags) => (await import("./run.ts")).run(flags));
