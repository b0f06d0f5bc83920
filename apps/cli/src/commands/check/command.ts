import { Command, Option } from "@commander-js/extra-typings";
import { FILE_FORMATS } from "@rowgate/core";
import { ANY_CONTRACT, datasetOption, skipOption } from "../../contract-flags.ts";
import { namedSources, nonEmpty, wholeNumber } from "../../flags.ts";
import { serverOption } from "../../history.ts";
import { delimiterOption, encodingOption, formatOption, whereOption } from "../../reading-flags.ts";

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

  Run a dbt model's tests on a file, and report them to CI
  $ rowgate check orders.csv -c models/schema.yml --dataset orders --junit junit.xml

  Load the clean rows into a table, if they reconcile once they are there
  $ rowgate check orders.xlsx -c orders.yaml --publish postgres://etl@localhost/shop#sales.orders --mode upsert

  Gate a table where it lies, on a Spark cluster
  $ rowgate check raw.orders -c orders.yaml --engine sc://spark:15002 --publish sales.orders --mode append

  Gate a stream, and read the report with a program
  $ cat events.jsonl | rowgate check - -c events.yaml --format jsonl --json | jq .rows

  Send mended rows through again
  $ rowgate check rowgate-out/orders/quarantine.csv -c orders.yaml`;

const declared = new Command("check")
  .summary("gate a batch against its contract")
  .description("Check every record of a batch against a contract. Publish the clean rows, and quarantine the rest.")
  .argument(
    "<source>",
    "a file, folder, glob, book.xlsx#Sheet, shop.db#table, postgres:// or s3:// URL, or - for standard input",
    nonEmpty,
  )
  .option("-c, --contract <file>", ANY_CONTRACT, nonEmpty)
  .addOption(datasetOption())
  .addOption(skipOption())
  .option("--out <folder>", "where the outputs go, or an s3:// prefix (default: rowgate-out/<dataset>)", nonEmpty)
  .option("--publish <table>", "also put the clean rows in shop.db#table or postgres://…#schema.table", nonEmpty)
  .option("--mode <mode>", "for a table that has rows: append, replace, upsert or partition:COLUMN", nonEmpty)
  .addOption(whereOption())
  .option(
    "--engine <url>",
    "run on Spark at sc://host:port, where the source and --publish are tables or paths",
    nonEmpty,
  )
  .option("--order-by <columns>", "on Spark, the order that gives rows their numbers", nonEmpty)
  .option("--with <name=source>", "a table that the contract refers to; repeat it for each", namedSources)
  .option("--at <timestamp>", "the batch's logical time (default: the clock)", nonEmpty)
  .option("--json", "print the report instead of the summary")
  .option("--junit <file>", "also write each rule's outcome as JUnit XML", nonEmpty)
  .option("--dry-run", "print the verdict, and write and record nothing")
  .addOption(formatOption())
  .addOption(delimiterOption())
  .addOption(encodingOption())
  .addOption(new Option("--out-format <format>", "the clean file's format, if not the source's").choices(FILE_FORMATS))
  .option("--threads <count>", "the most threads to use (default: by cores and size)", wholeNumber(1, MOST_THREADS))
  .addOption(serverOption())
  .addHelpText("after", AFTER_FLAGS);

export type CheckFlags = ReturnType<typeof declared.opts>;

export const checkCommand = declared.action(async (source, flags) => (await import("./run.ts")).run(source, flags));
