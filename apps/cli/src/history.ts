// How a command says which history it means.

import { Option } from "@commander-js/extra-typings";
import { nonEmpty } from "./flags.ts";

export function serverOption() {
  return new Option(
    "--server <url>",
    "use a shared server's history, with $ROWGATE_TOKEN (default: $ROWGATE_SERVER)",
  ).argParser(nonEmpty);
}

export function environmentFor(server: string | undefined): NodeJS.ProcessEnv {
  return server === undefined ? process.env : { ...process.env, ROWGATE_SERVER: server };
}
