import { existsSync, renameSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { saveBody } from "../http/body.ts";
import { keptPath, QUARANTINE_FILE } from "../runs/kept-files.ts";
import { requireReport, requireRun } from "../runs/queries.ts";
import { makeFolder, makeIncoming } from "../workspace/folder.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { QuarantineFile } from "./file.ts";

/** Keeps the quarantine of a run that was made elsewhere. One that is kept already is never replaced. */
export async function keepQuarantine({ db, home }: Workspace, id: string, request: Request, mostBytes: number) {
  const report = requireReport(db, requireRun(db, id));
  const kept = keptPath(home, report.id, QUARANTINE_FILE);
  const folder = makeIncoming(home);
  try {
    const staged = join(folder, QUARANTINE_FILE);
    await saveBody(request, staged, mostBytes, { flush: true });
    await QuarantineFile.open(staged);
    makeFolder(home, "kept", report.id);
    if (!existsSync(kept)) renameSync(staged, kept);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
