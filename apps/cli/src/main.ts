import type { CommandUnknownOpts } from "@commander-js/extra-typings";
import { EXIT } from "./exit-status.ts";
import { reportFailure, watchOutput } from "./failure.ts";
import { createProgram } from "./program.ts";

export function main(commands: readonly CommandUnknownOpts[]): void {
  // Node would exit with 1, which means that the batch was blocked.
  process.on("uncaughtException", (error) => {
    reportFailure(error);
    process.exit(EXIT.couldNotRun);
  });
  watchOutput();

  createProgram(commands).parseAsync().catch(reportFailure);
}
