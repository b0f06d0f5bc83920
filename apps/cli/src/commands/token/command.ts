import { Command, Option } from "@commander-js/extra-typings";
import { ROLES } from "@rowgate/api/choices";
import { nonEmpty, period } from "../../flags.ts";

const AFTER_FLAGS = `
Roles:
  admin    everything, and sees pii values
  writer   also records runs, uploads batches, sets contracts and acts on incidents
  viewer   reads datasets, runs, incidents and lineage
  learner  sees no datasets

Examples:
  $ rowgate token create --role admin
  $ export ROWGATE_TOKEN=$(rowgate token create --role writer --name airflow --expires-in 90d)`;

const work = () => import("./run.ts");

const create = new Command("create")
  .description("make a token and print it, this once")
  .addOption(new Option("--role <role>", "what it may do").choices(ROLES).makeOptionMandatory())
  .option("--name <name>", "who or what holds it", nonEmpty)
  .option("--expires-in <period>", "such as 90d (default: never)", period)
  .option("--json", "print it as JSON")
  .action(async ({ json, ...wanted }) => (await work()).create(wanted, json));

const list = new Command("list")
  .description("list the tokens (the default)")
  .option("--json", "print them as JSON")
  .action(async ({ json }) => (await work()).list(json));

const revoke = new Command("revoke")
  .description("end a token at once")
  .argument("<name>", "its name in the list", nonEmpty)
  .option("--json", "print it as JSON")
  .action(async (name, { json }) => (await work()).revoke(name, json));

export const tokenCommand = new Command("token")
  .summary("make and revoke the server's tokens")
  .description("Once a token exists, the server needs one for every route but health.")
  .addCommand(create)
  .addCommand(list, { isDefault: true })
  .addCommand(revoke)
  .addHelpText("after", AFTER_FLAGS);
