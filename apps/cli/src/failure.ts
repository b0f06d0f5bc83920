// The one place where an error becomes a message and an exit status.

import { CommanderError } from "@commander-js/extra-typings";
import { describePlace, type Problem, RowgateError } from "@rowgate/core";
import { EXIT } from "./exit-status.ts";
import { endIfInterrupted } from "./interruption.ts";
import { type Colours, coloursOf } from "./terminal/colours.ts";
import { printable, printableLines } from "./terminal/printable.ts";

export function reportFailure(error: unknown): void {
  if (endIfInterrupted()) return;
  if (error instanceof CommanderError) {
    // Commander has printed its message. It also ends `--help` and `--version` this way.
    if (error.exitCode !== EXIT.success) process.exitCode = EXIT.couldNotRun;
    return;
  }
  process.exitCode = EXIT.couldNotRun;
  process.stderr.write(describeFailure(error, coloursOf(process.stderr)));
}

export function describeFailure(error: unknown, colours: Colours): string {
  if (error instanceof RowgateError) return error.problems.map((problem) => describe(problem, colours)).join("");
  const trace = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return `${colours.red("error:")} Rowgate has a fault. Please report it with this trace.\n${printableLines(trace)}\n`;
}

function describe({ message, hint, place }: Problem, { bold, dim, red }: Colours): string {
  const where = place ? `${bold(printable(describePlace(place)))}  ` : "";
  return `${red("error:")} ${where}${printable(message)}\n${hint ? `  ${dim(printable(hint))}\n` : ""}`;
}

/** A reader that has seen enough, as `head` has, changes nothing. Output that is lost in any other way is a failure. */
export function watchOutput(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    reportFailure(new RowgateError({ message: `cannot write to standard output: ${error.message}` }));
  });
  // There is nowhere left to say so, and the exit status still holds.
  process.stderr.on("error", () => {});
}
