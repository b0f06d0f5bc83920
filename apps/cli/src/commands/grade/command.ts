import { Command, Option } from "@commander-js/extra-typings";
import { BATCH_FORMATS, MOST_ROWS } from "@rowgate/datagen/choices";
import { httpUrl, nonEmpty, numberUpTo, wholeNumber } from "../../flags.ts";

const AFTER_FLAGS = `
In the command of --run:
  {batch}     the batch to read
  {flagged}   the CSV file to write; without it, standard output is read
  {contract}  the batch's contract
  {folder}    the temporary folder that holds them, and any companion tables

Exit status:
  0  passed
  1  failed: F1 is below the bar, or the report makes a false claim
  2  it could not run: an unreadable file, a row that is not in the batch, or a command or query that failed

Examples:
  Score a list of bad rows: a \`row\` header, then each row's index from 0
  $ rowgate grade flagged.csv --truth rowgate-data/orders/truth.json

  Score a contract, by what it quarantined
  $ rowgate grade rowgate-out/orders/quarantine.csv --truth rowgate-data/orders/truth.json

  Score a program in any language, on ten fresh batches
  $ rowgate grade --scenario payments --run 'python validate.py {batch} {flagged}'

  Score a query, such as: select _row from batch where qty <= 0
  $ rowgate grade --scenario payments --sql validate.sql

  Either, on batches whose truth only a server knows, with $ROWGATE_TOKEN if it needs one
  $ rowgate grade --server http://127.0.0.1:4280 --scenario payments --run 'python validate.py {batch} {flagged}'`;

const OF_A_FILE = ["truth", "report"];
const forRun = <Flags extends string>(flags: Flags, help: string) => new Option(flags, help).conflicts(OF_A_FILE);

const declared = new Command("grade")
  .summary("score a validator against known defects")
  .description("Score the rows that a validator flagged against the defects that were injected.")
  .argument("[flagged]", "a CSV file with a `row` or `_row` column", nonEmpty)
  .option("--truth <file>", "the truth.json of the batch", nonEmpty)
  .option("--report <file>", "JSON whose `rows`, `flagged` and `f1` must be true", nonEmpty)
  .addOption(forRun("--run <command>", "score this shell command instead of a file").argParser(nonEmpty))
  .addOption(
    forRun("--sql <file>", "or this query, which returns the `_row` of each bad row")
      .argParser(nonEmpty)
      .conflicts("run"),
  )
  .addOption(forRun("--scenario <name|contract>", "what to generate its batches from").argParser(nonEmpty))
  .addOption(forRun("--batches <count>", "how many (default: 10, or 5 on a server)").argParser(wholeNumber(1, 1000)))
  .addOption(forRun("--rows <count>", "the size of each (default: 1000)").argParser(wholeNumber(1, MOST_ROWS)))
  .addOption(forRun("--format <format>", "their format, if not the scenario's own").choices(BATCH_FORMATS))
  .addOption(forRun("--seed <text>", "repeats the same batches (default: a fresh one)").argParser(nonEmpty))
  .addOption(forRun("--timeout <seconds>", "the time for one batch (default: 300)").argParser(wholeNumber(1)))
  .addOption(
    forRun("--server <url>", "take its batches from this server, and enter its leaderboard")
      .argParser(httpUrl)
      .conflicts(["rows", "format", "seed", "minF1"]),
  )
  .addOption(forRun("--name <name>", "your name there, where no token gives one").argParser(nonEmpty))
  .option("--min-f1 <score>", "the least F1 that passes (default: 0.9)", numberUpTo(1))
  .option("--json", "print the result as JSON")
  .addHelpText("after", AFTER_FLAGS);

export type GradeFlags = ReturnType<typeof declared.opts>;

export const gradeCommand = declared.action(async (flagged, flags) => (await import("./run.ts")).run(flagged, flags));
