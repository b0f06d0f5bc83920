#!/usr/bin/env node

import { COMMANDS } from "./commands/registry.ts";
import { EXIT } from "./exit-status.ts";
import { reportFailure, watchOutput } from "./failure.ts";
import { createProgram } from "./program.ts";

// Node would exit with 1, which means that the batch was blocked.
process.on("uncaughtException", (error) => {
  reportFailure(error);
  process.exit(EXIT.couldNotRun);
});
watchOutput();

createProgram(COMMANDS).parseAsync().catch(reportFailure);
