// A scratch file is named for its process, so that what a killed one left can be told from what a living one holds.

import { existsSync, lstatSync, mkdirSync, readdirSync, readlinkSync, rmSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { attempt } from "./failure.ts";

const NAME = /^\.rowgate-(?<machine>\w*)-(?<pid>\d+)-(?<start>\d+)-\w*\.(?:tmp|turn)$/;
const NAMESPACE = "/proc/self/ns/pid";

/** Where a process id means one process. Containers may share a folder and a host name, but not their ids. */
const MACHINE = `${hostname()}_${existsSync(NAMESPACE) ? readlinkSync(NAMESPACE) : ""}`.replace(/\W/g, "").slice(-64);
/** A container gives its process the same id each time that it starts. */
const START = Math.floor(performance.timeOrigin);

/** Nothing says whether another machine's process lives, so its files are spared for this long. */
const GRACE_MS = 24 * 3600 * 1000;

export function scratchName(ending: "tmp" | "turn" = "tmp"): string {
  return `.rowgate-${MACHINE}-${process.pid}-${START}-${Math.random().toString(36).slice(2)}.${ending}`;
}

/** Makes a folder that only this user can enter, after sweeping its parent. */
export function scratchFolder(parent = tmpdir()): string {
  sweep(parent);
  const path = join(parent, scratchName());
  attempt(`cannot write in ${parent}`, () => {
    mkdirSync(parent, { recursive: true, mode: 0o700 });
    mkdirSync(path, { mode: 0o700 });
  });
  return path;
}

export function ownerOf(name: string): "living" | "dead" | "elsewhere" | undefined {
  const owner = NAME.exec(name)?.groups;
  if (!owner) return undefined;
  if (owner.machine !== MACHINE) return "elsewhere";
  const pid = Number(owner.pid);
  return (pid === process.pid ? Number(owner.start) === START : isRunning(pid)) ? "living" : "dead";
}

/** Removes what killed processes left. What it may not list or remove is another user's, and fails no run. */
export function sweep(folder: string): void {
  for (const name of ifAllowed(() => readdirSync(folder)) ?? []) {
    const [owner, path] = [ownerOf(name), join(folder, name)];
    ifAllowed(() => {
      const isLeft = owner === "dead" || (owner === "elsewhere" && lstatSync(path).mtimeMs < Date.now() - GRACE_MS);
      if (isLeft) rmSync(path, { force: true, recursive: true });
    });
  }
}

export function ifAllowed<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return !(error instanceof Error && "code" in error && error.code === "ESRCH");
  }
}
