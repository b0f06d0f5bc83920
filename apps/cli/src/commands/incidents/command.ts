import { Command, Option } from "@commander-js/extra-typings";
import { INCIDENT_STATUSES } from "@rowgate/api/choices";
import { nonEmpty, wholeNumber } from "../../flags.ts";
import { serverOption } from "../../history.ts";

const AFTER_FLAGS = `
Examples:
  $ rowgate incidents --status unresolved
  $ rowgate incidents expect 12 --note "A new market opened"`;

const list = new Command("list")
  .description("list incidents, newest first (the default)")
  .argument("[dataset]", "only this dataset's", nonEmpty)
  .addOption(
    new Option("--status <status>", "only those that stand so").choices([...INCIDENT_STATUSES, "unresolved"] as const),
  )
  .option("--limit <count>", "how many", wholeNumber(1, 1000), 20)
  .addOption(serverOption())
  .option("--json", "print them as JSON");

export type ListFlags = ReturnType<typeof list.opts>;

list.action(async (dataset, flags) => (await import("./run.ts")).list(dataset, flags));

function marking(verb: string, status: "acknowledged" | "resolved" | "expected", description: string) {
  return new Command(verb)
    .description(description)
    .argument("<incident>", "its number", wholeNumber(1))
    .option("--note <text>", "why")
    .addOption(serverOption())
    .option("--json", "print it as JSON")
    .action(async (id, { note, ...flags }) => (await import("./run.ts")).mark(id, { status, note }, flags));
}

export const incidentsCommand = new Command("incidents")
  .summary("list what the monitors found, and act on it")
  .description("An incident gathers a signal's consecutive findings. It resolves itself on the next normal batch.")
  .addCommand(list, { isDefault: true })
  .addCommand(marking("acknowledge", "acknowledged", "say that someone is looking into it"))
  .addCommand(marking("resolve", "resolved", "close it"))
  .addCommand(marking("expect", "expected", "close it, and teach the monitor that such batches are normal"))
  .addHelpText("after", AFTER_FLAGS);
