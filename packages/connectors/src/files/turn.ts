// Runs that share a folder take turns to put their files in place. Each leaves a mark of its own and then looks for
// others', so two never both go ahead. A single lock file would not do: two runs could both break a killed one's lock.

import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { attempt } from "./failure.ts";
import { ownerOf, scratchName } from "./scratch.ts";

/** A mark that is not renewed for this long holds up nobody, though its process may seem to live. */
const LAPSE_MS = 60_000;
const LONGEST_PAUSE_MS = 50;

/** Work that may take long calls `renew` as it goes. */
export async function inTurn(
  folder: string,
  signal: AbortSignal | undefined,
  work: (renew: () => void) => Promise<void>,
): Promise<void> {
  const name = scratchName("turn");
  const mark = join(folder, name);
  const what = `cannot write in ${folder}`;
  const renew = () => attempt(what, () => writeFileSync(mark, "\n"));
  for (;;) {
    signal?.throwIfAborted();
    try {
      renew();
      if (!attempt(what, () => isTaken(folder, name))) return await work(renew);
    } finally {
      rmSync(mark, { force: true });
    }
    await setTimeout(Math.random() * LONGEST_PAUSE_MS);
  }
}

function isTaken(folder: string, own: string): boolean {
  const timeOf = (name: string) => statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // A shared disk has a clock of its own, which this run's mark has just read.
  const now = timeOf(own);
  return readdirSync(folder)
    .filter((name) => name !== own && name.endsWith(".turn"))
    .some((name) => (ownerOf(name) ?? "dead") !== "dead" && Math.abs(now - timeOf(name)) < LAPSE_MS);
}
