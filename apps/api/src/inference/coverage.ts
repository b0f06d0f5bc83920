import { type Contract, parseContract, tablesOf } from "@rowgate/core";
import { Masking } from "../access/masking.ts";
import type { Database } from "../database/connection.ts";
import { companionsOf } from "../datasets/companions.ts";
import { readContractVersion, requireMarks } from "../datasets/contracts.ts";
import { Rejection } from "../rejection.ts";
import { requireKept } from "../runs/kept-files.ts";
import { markedPii, type RunRow, requireReport } from "../runs/queries.ts";
import { iso } from "../time.ts";
import { findCompanions, latestClean } from "../uploads/companions.ts";
import type { Uploads } from "../uploads/uploads.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Coverage, coverageSchema } from "./schema.ts";

export interface Asked {
  workspace: Workspace;
  uploads: Uploads;
  dataset: string;
  trusted: boolean;
}

/** The latest of each workspace's dataset, so that any number of viewers cost one measurement. */
const measured = new Map<string, { of: string; coverage: Promise<Coverage> }>();

function termsOf({ workspace, dataset, trusted }: Asked) {
  const { text, version } = readContractVersion(workspace.db, dataset);
  const contract = parseContract(text, "contract");
  requireMarks(workspace.db, contract);
  const companions = findCompanions(workspace, contract, trusted);
  return { contract, version, job: { task: "coverage", contract: text, companions } as const };
}

export async function coverageOfUpload(asked: Asked, name: string, request: Request): Promise<Coverage> {
  const { job } = termsOf(asked);
  return coverageIn(await asked.uploads.study(request, (paths) => ({ ...job, ...paths, name, isClean: false })));
}

/** On the clean rows that the dataset's latest upload kept. Null if there has been none. */
export async function latestCoverage(asked: Asked): Promise<Coverage | null> {
  const { workspace, uploads, dataset } = asked;
  readContractVersion(workspace.db, dataset);
  const run = latestClean(workspace.db, dataset);
  if (!run?.cleanFile) return null;
  const { contract, version, job } = termsOf(asked);
  if (!asked.trusted) refuseToProbe(workspace.db, run, contract, version);
  const of = JSON.stringify([run.id, version, job.companions]);
  const key = JSON.stringify([workspace.home, dataset]);
  const known = measured.get(key);
  if (known?.of === of) return known.coverage;
  const kept = { name: run.cleanFile, source: requireKept(workspace.home, run.id, run.cleanFile), at: iso(run.at) };
  const coverage = uploads.study(undefined, ({ out }) => ({ ...job, ...kept, out, isClean: true })).then(coverageIn);
  measured.set(key, { of, coverage });
  coverage.catch(() => measured.delete(key));
  return coverage;
}

/**
 * A later contract may lack a mark that the rows had. Its rules, or a later upload of a table that they read,
 * may also guess at a masked value, which the count of clean rows would confirm.
 */
function refuseToProbe(db: Database, run: RunRow, contract: Contract, version: number): void {
  const masking = new Masking(requireReport(db, run), markedPii(db, run.dataset));
  if (masking.isEmpty) return;
  const rules = contract.rules.filter(
    ({ kind, column }) => kind !== "reconcile" && (column === undefined || masking.hides(column)),
  );
  const datasets = companionsOf(contract);
  const isNewer = (table: string) => (latestClean(db, datasets.get(table) ?? table)?.seq ?? 0) > run.seq;
  if (run.contractVersion === version && !tablesOf({ ...contract, rules }).some(isNewer)) return;
  throw new Rejection(403, {
    message: "the latest upload has `pii` values, and the contract or a table that it reads has changed since",
    hint: "Upload another batch, send a file to measure on, or ask an admin.",
  });
}

const coverageIn = (result: unknown) => coverageSchema.parse(result);
