import { Command, Option } from "@commander-js/extra-typings";
import { ALERT_FORMATS } from "@rowgate/api/choices";
import { nonEmpty, wholeNumber } from "../../flags.ts";

const AFTER_FLAGS = `
Examples:
  $ rowgate alert add "$SLACK_WEBHOOK_URL" --owner data-team@example.com
  $ rowgate alert add https://ops.example.com/hooks/rowgate --dataset orders
  $ rowgate alert test`;

const work = () => import("./run.ts");

const add = new Command("add")
  .description("send alerts to a URL: all of them, or those of a dataset or an owner")
  .argument("<url>", "a webhook, or a Slack incoming webhook")
  .option("--dataset <name>", "only this dataset's", nonEmpty)
  .option("--owner <owner>", "only those of contracts with this `owner`", nonEmpty)
  .addOption(new Option("--format <format>", "the body's shape (default: by the URL)").choices(ALERT_FORMATS))
  .option("--json", "print the receiver as JSON")
  .action(async (url, { json, ...route }) => (await work()).add({ url, ...route }, json));

const list = new Command("list")
  .description("list the receivers, and what waits for each (the default)")
  .option("--json", "print them as JSON")
  .action(async ({ json }) => (await work()).list(json));

const remove = new Command("remove")
  .description("stop sending to a receiver")
  .argument("<receiver>", "its number in the list", wholeNumber(1))
  .option("--json", "print it as JSON")
  .action(async (id, { json }) => (await work()).remove(id, json));

const test = new Command("test")
  .description("send a test message now")
  .argument("[receiver]", "its number in the list (default: all)", wholeNumber(1))
  .option("--json", "print the results as JSON")
  .action(async (id, { json }) => (await work()).test(id, json));

export const alertCommand = new Command("alert")
  .summary("route alerts to webhooks and Slack")
  .description("A blocked run or a new incident goes once to each receiver that its dataset or owner is routed to.")
  .addCommand(add)
  .addCommand(list, { isDefault: true })
  .addCommand(remove)
  .addCommand(test)
  .addHelpText("after", AFTER_FLAGS);
