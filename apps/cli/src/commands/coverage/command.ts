import { Command, InvalidArgumentError } from "@commander-js/extra-typings";
import { ANY_CONTRACT, datasetOption, skipOption } from "../../contract-flags.ts";
import { namedSources, nonEmpty } from "../../flags.ts";
import { delimiterOption, encodingOption, formatOption, whereOption } from "../../reading-flags.ts";

const AFTER_FLAGS = `
Exit status:
  0  the score is at least --min, or none was given
  1  it is lower
  2  it could not run

Examples:
  See what a contract would let through
  $ rowgate coverage orders.csv -c orders.yaml

  Fail a build when the contract grows weak
  $ rowgate coverage orders.csv -c orders.yaml --min 80%`;

/** `80%` or `0.8`. */
function share(text: string): number {
  const [, digits, sign] = /^(\d*\.?\d+)(%?)$/.exec(text) ?? [];
  const value = Number(`${digits}e${sign ? -2 : 0}`);
  if (value <= 1) return value;
  throw new InvalidArgumentError("Give a share such as 80% or 0.8.");
}

const declared = new Command("coverage")
  .summary("find the defects that a contract lets through")
  .description(
    "Put defects into a batch's clean rows, run the gate, and list what got through, with the rule that would stop it.",
  )
  .argument("<source>", "a source that `check` reads, or - for standard input", nonEmpty)
  .requiredOption("-c, --contract <file>", ANY_CONTRACT, nonEmpty)
  .addOption(datasetOption())
  .addOption(skipOption())
  .option("--min <share>", "the least score that passes, such as 80%", share)
  .option("--with <name=source>", "a table that the contract refers to; repeat it for each", namedSources)
  .option("--at <timestamp>", "the batch's logical time (default: the clock)", nonEmpty)
  .option("--json", "print the result as JSON")
  .addOption(whereOption())
  .addOption(formatOption())
  .addOption(delimiterOption())
  .addOption(encodingOption())
  .addHelpText("after", AFTER_FLAGS);

export type CoverageFlags = ReturnType<typeof declared.opts>;

export const coverageCommand = declared.action(async (source, flags) => (await import("./run.ts")).run(source, flags));
