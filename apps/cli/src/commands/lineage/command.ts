import { Command } from "@commander-js/extra-typings";
import { nonEmpty } from "../../flags.ts";
import { serverOption } from "../../history.ts";

const AFTER_FLAGS = `
Examples:
  $ rowgate lineage orders
  $ rowgate lineage import target/manifest.json`;

const show = new Command("show")
  .description("show what feeds a dataset, and what breaks if it is wrong (the default)")
  .argument("[dataset]", "its name (default: list the whole graph)", nonEmpty)
  .addOption(serverOption())
  .option("--json", "print the nodes and edges as JSON");

const load = new Command("import")
  .description("add a dbt project to the graph, in place of its earlier import")
  .argument("<manifest>", "dbt's target/manifest.json", nonEmpty)
  .addOption(serverOption())
  .option("--json", "print what it added as JSON");

export type LineageFlags = ReturnType<typeof show.opts>;

show.action(async (dataset, flags) => (await import("./run.ts")).show(dataset, flags));
load.action(async (file, flags) => (await import("./run.ts")).load(file, flags));

export const lineageCommand = new Command("lineage")
  .summary("show what feeds a dataset and what it feeds")
  .description("The graph comes from contracts, runs, OpenLineage events and dbt manifests.")
  .addCommand(show, { isDefault: true })
  .addCommand(load)
  .addHelpText("after", AFTER_FLAGS);
