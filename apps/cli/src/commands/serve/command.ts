import { Command, Option } from "@commander-js/extra-typings";
import { USUAL_UPLOAD_LIMITS as LIMITS, USUAL_PORT } from "@rowgate/api/choices";
import { byteSize, httpUrl, nonEmpty, wholeNumber } from "../../flags.ts";

const AFTER_FLAGS = `
On this machine it needs no set-up. On any other address, behind a proxy, or once a token exists, it needs a token.

Examples:
  Serve the history in .rowgate/
  $ rowgate serve

  Share it with a team, behind a proxy
  $ rowgate token create --role admin
  $ rowgate serve --url https://rowgate.example.com`;

const declared = new Command("serve")
  .summary("serve the dashboard and its API")
  .description("Serve the dashboard and its API, check uploads, and each minute judge freshness and send alerts.")
  .option("--port <port>", "the port; 0 takes any free one", wholeNumber(0, 65535), USUAL_PORT)
  .option("--host <address>", "the address to listen on", nonEmpty, "127.0.0.1")
  .option("--url <url>", "where people reach it, for the links in alerts (default: where it listens)", httpUrl)
  .addOption(new Option("--max-upload <size>", "the largest upload").argParser(byteSize).default(LIMITS.bytes, "2GiB"))
  .option("--max-queue <count>", "the most uploads at once; another gets a 429", wholeNumber(1), LIMITS.queue)
  .option(
    "--time-limit <seconds>",
    "for an upload's check, besides a second for each MiB",
    wholeNumber(1, 86_400),
    LIMITS.seconds,
  )
  .addOption(
    new Option("--memory-limit <size>", "for an upload's check").argParser(byteSize).default(LIMITS.memory, "4GiB"),
  )
  .option("--exercises <folder>", "offer these exercises beside Rowgate's own", nonEmpty)
  .option("--json", "print where it listens as JSON")
  .addHelpText("after", AFTER_FLAGS);

export type ServeFlags = ReturnType<typeof declared.opts>;

export const serveCommand = declared.action(async (flags) => (await import("./run.ts")).run(flags));
