import { Command } from "@commander-js/extra-typings";
import { serverOption } from "../../history.ts";

const AFTER_FLAGS = `
A silent source starts no run, so something must look for it. \`rowgate serve\` does so each minute.

Exit status:
  0  it ran, whatever it found: alerts say who is late
  2  it could not run

Example, as a line of a crontab:
  */5 * * * *  cd /data && rowgate monitor`;

const declared = new Command("monitor")
  .summary("judge freshness and send waiting alerts, once")
  .description("Open an incident for each dataset that is late, and send the alerts and runs that wait.")
  .addOption(serverOption())
  .option("--json", "print the result as JSON")
  .addHelpText("after", AFTER_FLAGS);

export type MonitorFlags = ReturnType<typeof declared.opts>;

export const monitorCommand = declared.action(async (flags) => (await import("./run.ts")).run(flags));
