import { prune } from "@rowgate/api";
import { counted, RowgateError } from "@rowgate/core";
import { ownWorkspace } from "../../own-workspace.ts";
import { print } from "../../terminal/output.ts";
import type { PruneFlags } from "./command.ts";

export function run({ olderThan, forget, json, ...flags }: PruneFlags): void {
  const now = Date.now();
  const what = olderThan ? { before: now - olderThan } : forget ? { forget } : undefined;
  if (!what)
    throw new RowgateError({
      message: "nothing is named to delete",
      hint: "Give `--older-than 90d`, or `--forget DATASET`.",
    });

  const pruned = prune(ownWorkspace(), { ...flags, ...what }, now);
  const { runs, incidents, files, bytes } = pruned;
  const all = `${counted(runs, "run")}, ${counted(incidents, "incident")} and ${counted(files, "file")}`;
  print({ ...pruned, dry_run: flags.dryRun ?? false }, json, () => [
    `${flags.dryRun ? "Would delete" : "Deleted"} ${all} (${(bytes / 1e6).toFixed(1)} MB).`,
  ]);
}
