import { cpSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { scratchFolder } from "@rowgate/connectors/scratch";
import { RowgateError } from "@rowgate/core";
import { sql } from "drizzle-orm";
import { runs } from "../database/tables.ts";
import { DATABASE_FILE, folderOf, foldersIn, prepareHome } from "./folder.ts";
import { isRemote, type Workspace } from "./workspace.ts";

export interface Backup {
  folder: string;
  runs: number;
}

/** Copies a workspace that may be in use to a new folder, which is a workspace too. It gets its name only once whole. */
export function backUp(workspace: Workspace, to: string): Backup {
  const folder = resolve(to);
  requireLocalHistory(workspace);
  if (existsSync(folder))
    throw new RowgateError({ message: `${to} exists already`, hint: "Name a new folder: a backup replaces nothing." });

  let staged: string | undefined;
  try {
    mkdirSync(dirname(folder), { recursive: true });
    staged = scratchFolder(dirname(folder));
    const count = copyWorkspace(workspace, staged);
    renameSync(staged, folder);
    return { folder, runs: count };
  } catch (cause) {
    if (staged) rmSync(staged, { recursive: true, force: true });
    if (!(cause instanceof Error)) throw cause;
    // Drizzle's own message is only the statement.
    const { message } = cause.cause instanceof Error ? cause.cause : cause;
    throw new RowgateError({ message: `cannot back up to ${to}: ${message}` }, { cause });
  }
}

/** A schedule that points at the wrong folder must fail, and not save an empty history each night. */
function requireLocalHistory({ environment, home, db }: Workspace): void {
  if (isRemote(environment))
    throw new RowgateError({
      message: "the database is on a libSQL server",
      hint: `Back it up there, and then copy ${home}.`,
    });
  const [[file]] = db.values<[string]>(sql`select file from pragma_database_list where name = 'main'`);
  if (!file)
    throw new RowgateError({ message: `there is no history in ${home}`, hint: "Set ROWGATE_HOME to the workspace." });
}

/** The database goes first: a run's files are kept before its row is committed, so every run in the copy has them. */
function copyWorkspace({ db, home }: Workspace, to: string): number {
  prepareHome(to);
  const file = join(to, DATABASE_FILE);
  writeFileSync(file, "", { mode: 0o600 });
  const [[count]] = db.values<[number]>(sql`select count(*) from ${runs}`);
  db.run(sql`vacuum into ${file}`);

  for (const area of ["kept", "unsent"] as const) {
    for (const run of foldersIn(home, area)) {
      const from = folderOf(home, area, run);
      try {
        cpSync(from, folderOf(to, area, run), { recursive: true });
      } catch (error) {
        // It may have been pruned or sent meanwhile.
        if (existsSync(from)) throw error;
      }
    }
  }
  return count;
}
