import { copyFileSync, existsSync, linkSync } from "node:fs";
import { basename, join } from "node:path";
import { code } from "@rowgate/core";
import { Rejection } from "../rejection.ts";
import { folderOf, makeFolder } from "../workspace/folder.ts";
import type { Submission } from "./submission.ts";

export const QUARANTINE_FILE = "quarantine.csv";

/** Runs before the run's row is committed, so that a listed run never lacks its files. Returns the clean file's name. */
export function keepFiles(home: string, { outcome, quarantine, clean }: Submission): string | null {
  if (quarantine) linkOrCopy(quarantine, join(makeFolder(home, "kept", outcome.id), QUARANTINE_FILE));
  if (clean) linkOrCopy(clean, join(makeFolder(home, "kept", outcome.id), basename(clean)));
  return clean ? basename(clean) : null;
}

/** The original stays, in case the run is not committed and has to be sent again. */
export function linkOrCopy(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch {
    copyFileSync(from, to);
  }
}

export function keptPath(home: string, run: string, name: string): string {
  return join(folderOf(home, "kept", run), name);
}

export function requireKept(home: string, run: string, name: string): string {
  const path = keptPath(home, run, name);
  if (existsSync(path)) return path;
  throw new Rejection(404, { message: `the workspace does not have ${name} of run ${code(run)}` });
}
