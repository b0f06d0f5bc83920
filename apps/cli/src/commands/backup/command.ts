import { Command } from "@commander-js/extra-typings";
import { nonEmpty } from "../../flags.ts";

const AFTER_FLAGS = `
The server and other commands may go on running. The copy is a workspace: to restore it, put it in the old one's place.

Examples:
  Back up, into a folder named for the day
  $ rowgate backup backups/$(date +%F)

  Look into a backup
  $ ROWGATE_HOME=backups/2026-08-05 rowgate runs`;

export const backupCommand = new Command("backup")
  .summary("copy the history to a new folder")
  .description("Copy the workspace: its database as of one moment, and the files that its runs keep.")
  .argument("<folder>", "where the copy goes; it must not exist yet", nonEmpty)
  .option("--json", "print the folder and the count of runs as JSON")
  .addHelpText("after", AFTER_FLAGS)
  .action(async (folder, flags) => (await import("./run.ts")).run(folder, flags));
