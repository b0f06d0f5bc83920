import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { RowgateError } from "@rowgate/core";
import { type Connection, connect } from "../database/connection.ts";
import { DATABASE_FILE, type Environment, homeOf, prepareHome } from "./folder.ts";

/** The database, and the folder of the files that runs keep. */
export interface Workspace extends Connection {
  home: string;
  environment: Environment;
}

export function isRemote(environment: Environment): boolean {
  return /^(libsql|https?):\/\//.test(environment.ROWGATE_DB_URL ?? "");
}

export function openWorkspace(environment: Environment): Workspace {
  const home = homeOf(environment);
  const location = environment.ROWGATE_DB_URL || join(home, DATABASE_FILE);
  const remote = isRemote(environment);
  try {
    prepareHome(home);
    if (remote) return { home, environment, ...connect({ url: location, token: environment.ROWGATE_DB_TOKEN }) };
    const file = location.startsWith("file://") ? fileURLToPath(location) : location.replace(/^file:/, "");
    // SQLite would make it readable by all, and gives its log the same mode.
    if (!existsSync(file)) writeFileSync(file, "", { flag: "a", mode: 0o600 });
    return { home, environment, ...connect({ file }) };
  } catch (cause) {
    if (cause instanceof RowgateError || !(cause instanceof Error)) throw cause;
    throw new RowgateError(
      {
        message: `the history ${remote ? "at $ROWGATE_DB_URL" : `in ${location}`} cannot be opened: ${cause.message}`,
        hint: remote ? "Check the URL and $ROWGATE_DB_TOKEN." : "Set ROWGATE_HOME to a folder that you can write to.",
      },
      { cause },
    );
  }
}

/** For reading. Where there is no history yet it gives an empty one, and leaves no folder behind. */
export function peekWorkspace(environment: Environment): Workspace {
  const home = homeOf(environment);
  const exists = environment.ROWGATE_DB_URL || existsSync(join(home, DATABASE_FILE));
  return exists ? openWorkspace(environment) : { home, environment, ...connect({ file: ":memory:" }) };
}
