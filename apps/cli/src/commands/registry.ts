// Every run loads each `command.ts`, so one declares flags and help, and imports its work only when it is called.

import { alertCommand } from "./alert/command.ts";
import { backtestCommand } from "./backtest/command.ts";
import { backupCommand } from "./backup/command.ts";
import { briefCommand } from "./brief/command.ts";
import { checkCommand } from "./check/command.ts";
import { convertCommand } from "./convert/command.ts";
import { coverageCommand } from "./coverage/command.ts";
import { demoCommand } from "./demo/command.ts";
import { diffCommand } from "./diff/command.ts";
import { exerciseCommand } from "./exercise/command.ts";
import { explainCommand } from "./explain/command.ts";
import { generateCommand } from "./generate/command.ts";
import { gradeCommand } from "./grade/command.ts";
import { incidentsCommand } from "./incidents/command.ts";
import { inferCommand } from "./infer/command.ts";
import { lineageCommand } from "./lineage/command.ts";
import { monitorCommand } from "./monitor/command.ts";
import { pruneCommand } from "./prune/command.ts";
import { reconcileCommand } from "./reconcile/command.ts";
import { runsCommand } from "./runs/command.ts";
import { serveCommand } from "./serve/command.ts";
import { tokenCommand } from "./token/command.ts";

/** As `rowgate --help` lists them. */
const GROUPS = {
  "Gate a batch:": [checkCommand, reconcileCommand],
  "Write a contract:": [inferCommand, coverageCommand, diffCommand, convertCommand, explainCommand],
  "Watch the history:": [
    demoCommand,
    serveCommand,
    runsCommand,
    briefCommand,
    incidentsCommand,
    lineageCommand,
    backtestCommand,
  ],
  "Look after a workspace:": [monitorCommand, alertCommand, tokenCommand, backupCommand, pruneCommand],
  "Score a validator:": [generateCommand, gradeCommand, exerciseCommand],
};

export const COMMANDS = Object.entries(GROUPS).flatMap(([heading, commands]) =>
  commands.map((command) => command.helpGroup(heading)),
);
