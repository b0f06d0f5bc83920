import { Command, Option } from "@commander-js/extra-typings";
import { FILE_FORMATS, FORMATS } from "@rowgate/core";
import { delimiter, namedSources, nonEmpty, wholeNumber } from "../../flags.ts";
import { serverOption } from "../../history.ts";

const MOST_THREADS = 64;

const AFTER_FLAGS = `
Exit status:
  0  the clean rows were published
  1  the batch was blocked, and the last good output is as it was
  2  it could not run: a faulty contract, an unreadable source or a bad flag

Examples:
  Gate a file, and write to rowgate-out/<dataset>/
  $ rowgate check orders.csv -c orders.yaml

  See the verdict, and write nothing
  $ rowgate check orders.csv.gz -c orders.yaml --dry-run

  Check keys against another table, as of last night's load
  $ rowgate check orders.csv -c orders.yaml --with customers=customers.csv --at 2026-08-05T02:00:00Z

  Gate a stream, and read the report with a program
  $ cat events.jsonl | rowgate check - -c events.yaml --format jsonl --json | jq .rows

  Send mended rows through again
  $ rowgate check rowgate-out/orders/quarantine.csv -c orders.yaml`;

const declared = new Command("check")
  .summary("gate a batch against its contract")
  .description("Check every record of a batch against a contract. Publish the clean rows, and quarantine the rest.")
  .argument(
    "<source>",
    "a CSV, TSV, JSON Lines, JSON or Parquet file, gzipped or not, or - for standard input",
    nonEmpty,
  )
  .requiredOption("-c, --contract <file>", "the contract, in YAML or JSON", nonEmpty)
  .option("--out <folder>", "where the outputs go (default: rowgate-out/<dataset>)", nonEmpty)
  .option("--with <name=source>", "a table that the contract refers to; repeat it for each", namedSources)
  .option("--at <timestamp>", "the batch's logical time (default: the clock)", nonEmpty)
  .option("--json", "print the report instead of the summary")
  .option("--dry-run", "print the verdict, and write and record nothing")
  .addOption(new Option("--format <format>", "the source's format, if its name does not say").choices(FORMATS))
  .option("--delimiter <character>", "the separator, such as ';' or tab (default: found from the header)", delimiter)
  .option("--encoding <name>", "the source's encoding, such as windows-1252 (default: UTF-8)", nonEmpty)
  .addOption(new Option("--out-format <format>", "the clean file's format, if not the source's").choices(FILE_FORMATS))
  .option("--threads <count>", "the most threads to use (default: by cores and size)", wholeNumber(1, MOST_THREADS))
  .addOption(serverOption())
  .addHelpText("after", AFTER_FLAGS);

export type CheckFlags = ReturnType<typeof declared.opts>;

export const checkCommand = declared.action(async (source, flags) => (await import("./run.ts")).run(source, flags));
