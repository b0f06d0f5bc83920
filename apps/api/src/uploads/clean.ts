import { createReadStream } from "node:fs";
import { code } from "@rowgate/core";
import { Masking } from "../access/masking.ts";
import { Rejection } from "../rejection.ts";
import { requireKept } from "../runs/kept-files.ts";
import { markedPii, requireReport, requireRun } from "../runs/queries.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { maskClean } from "./mask-clean.ts";

/** The clean rows that an upload kept. */
export function openClean({ db, home }: Workspace, id: string, { trusted }: { trusted: boolean }) {
  const run = requireRun(db, id);
  if (run.cleanFile === null) {
    const why = run.published ? "only those of uploads are kept" : "it published nothing";
    throw new Rejection(404, { message: `run ${code(run.id)} has no clean rows here: ${why}` });
  }
  const path = requireKept(home, run.id, run.cleanFile);
  const masking = trusted ? undefined : new Masking(requireReport(db, run), markedPii(db, run.dataset));
  const content = masking && !masking.isEmpty ? maskClean(path, masking) : createReadStream(path);
  return { name: `${run.dataset}-${run.cleanFile}`, content };
}
