import { Command } from "@commander-js/extra-typings";
import { USUAL_PORT } from "@rowgate/api/choices";
import { wholeNumber } from "../../flags.ts";

const AFTER_FLAGS = `
It uses $ROWGATE_HOME, or else .rowgate-demo/. It replaces an earlier demo there, and refuses a workspace with real runs.

Examples:
  $ rowgate demo

  Look at it with the other commands
  $ export ROWGATE_HOME=.rowgate-demo
  $ rowgate demo --no-serve
  $ rowgate incidents`;

const declared = new Command("demo")
  .summary("show the dashboard with a made-up shop's history")
  .description("Gate 90 days of generated batches for a made-up shop, ending today, and serve the dashboard on them.")
  .option("--no-serve", "only make the workspace")
  .option("--port <port>", `the port (default: ${USUAL_PORT}, or any free one if that is taken)`, wholeNumber(0, 65535))
  .option("--json", "print what it made, and where it listens, as one line of JSON")
  .addHelpText("after", AFTER_FLAGS);

export type DemoFlags = ReturnType<typeof declared.opts>;

export const demoCommand = declared.action(async (flags) => (await import("./run.ts")).run(flags));
