// Runs that history could not take wait in the workspace, a folder each, until it can.

import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseContract } from "@rowgate/core";
import { withoutPasswords } from "../datasets/passwords.ts";
import { Rejection } from "../rejection.ts";
import { linkOrCopy, QUARANTINE_FILE } from "../runs/kept-files.ts";
import type { Submission } from "../runs/submission.ts";
import { folderOf, foldersIn, makeFolder, prepareHome } from "../workspace/folder.ts";
import type { Store } from "./store.ts";

const RUN_FILE = "run.json";

interface Unsent extends Pick<Submission, "outcome" | "fingerprint" | "target"> {
  /** The server that it is for. It goes to no other. */
  server?: string;
  contract?: string;
}

export function keepUnsent(
  home: string,
  server: string | undefined,
  { quarantine, clean: _, contract, ...rest }: Submission,
): void {
  prepareHome(home);
  // The time leads the name, so that they are sent in the order in which they ran.
  const folder = makeFolder(home, "unsent", `${Date.now()}-${rest.outcome.id}`);
  if (quarantine) linkOrCopy(quarantine, join(folder, QUARANTINE_FILE));
  const unsent: Unsent = { ...rest, server, contract: contract && withoutPasswords(contract.text) };
  writeFileSync(join(folder, "staged"), JSON.stringify(unsent), { flush: true });
  renameSync(join(folder, "staged"), join(folder, RUN_FILE));
}

/** Gives how many were sent, and why each of the others was refused. It throws if the history is still away. */
export async function sendUnsent(home: string, server: string | undefined, store: Store) {
  const result = { sent: 0, refusals: [] as string[] };
  for (const name of foldersIn(home, "unsent").sort()) {
    const folder = folderOf(home, "unsent", name);
    try {
      const submission = readUnsent(folder, server);
      if (!submission) continue;
      await store.record(submission);
      rmSync(folder, { recursive: true, force: true });
      result.sent++;
    } catch (error) {
      // Another process has sent it meanwhile.
      if (!existsSync(join(folder, RUN_FILE))) continue;
      if (!(error instanceof Rejection || error instanceof SyntaxError)) throw error;
      result.refusals.push(`the run in ${folder} is not recorded: ${error.message}`);
    }
  }
  return result;
}

function readUnsent(folder: string, wanted: string | undefined): Submission | undefined {
  const { server, contract, ...rest }: Unsent = JSON.parse(readFileSync(join(folder, RUN_FILE), "utf8"));
  if (server !== wanted) return undefined;
  const quarantine = join(folder, QUARANTINE_FILE);
  return {
    ...rest,
    contract: contract === undefined ? undefined : parseContract(contract, "contract"),
    quarantine: existsSync(quarantine) ? quarantine : undefined,
  };
}
