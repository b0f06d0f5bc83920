import { chmodSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { scratchFolder, sweep } from "@rowgate/connectors/scratch";

export type Environment = Readonly<Record<string, string | undefined>>;

export const DATABASE_FILE = "rowgate.db";

/** Each holds a folder for each run: its kept files, a run that waits to be sent, an upload being checked. */
const AREAS = ["kept", "unsent", "incoming"] as const;
export type Area = (typeof AREAS)[number];

export function homeOf(environment: Environment): string {
  return resolve(environment.ROWGATE_HOME || ".rowgate");
}

/** Makes the workspace's folder, private and ignored by git. A folder with other things in it keeps its mode. */
export function prepareHome(home: string): void {
  const ignore = join(home, ".gitignore");
  if (existsSync(ignore)) return;
  mkdirSync(home, { recursive: true });
  const empty = readdirSync(home).length === 0;
  if (empty) chmodSync(home, 0o700);
  const ours = [".gitignore", `${DATABASE_FILE}*`, ...AREAS].map((name) => `/${name}\n`);
  writeFileSync(ignore, empty ? "*\n" : ours.join(""), { mode: 0o600 });
}

export function folderOf(home: string, area: Area, run: string): string {
  return join(home, area, run);
}

export function makeFolder(home: string, area: Area, run: string): string {
  const folder = folderOf(home, area, run);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** A folder for what has yet to be recorded. */
export function makeIncoming(home: string): string {
  return scratchFolder(folderOf(home, "incoming", ""));
}

export function sweepIncoming(home: string): void {
  sweep(folderOf(home, "incoming", ""));
}

export function foldersIn(home: string, area: Area): string[] {
  return existsSync(join(home, area)) ? readdirSync(join(home, area)) : [];
}
