import { constants, copyFileSync, existsSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { code } from "@rowgate/core";
import { Rejection } from "../rejection.ts";
import { folderOf, makeFolder } from "../workspace/folder.ts";
import type { Submission } from "./submission.ts";

export const QUARANTINE_FILE = "quarantine.csv";

/** Runs before the run's row is committed, so that a listed run never lacks its files. Returns the clean file's name. */
export function keepFiles(home: string, { outcome, files }: Submission): string | null {
  if (!files || outcome.status === "failed") return null;
  // A link would change when someone mends the original in place. A clone does not, and is as quick where it exists.
  if (outcome.rows.quarantined > 0)
    copyFileSync(
      files.quarantine,
      join(makeFolder(home, "kept", outcome.id), QUARANTINE_FILE),
      constants.COPYFILE_FICLONE,
    );
  if (!files.clean) return null;
  renameSync(files.clean, join(makeFolder(home, "kept", outcome.id), basename(files.clean)));
  return basename(files.clean);
}

export function keptPath(home: string, run: string, name: string): string {
  return join(folderOf(home, "kept", run), name);
}

export function requireKept(home: string, run: string, name: string): string {
  const path = keptPath(home, run, name);
  if (existsSync(path)) return path;
  throw new Rejection(404, { message: `the workspace does not have ${name} of run ${code(run)}` });
}
