import { createHash, type Hash } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { scratchName, sweep } from "@rowgate/connectors/scratch";
import { code, RowgateError } from "@rowgate/core";
import { digestOf, MANIFEST_FILE, type Manifest, printManifest, readManifest } from "./manifest.ts";
import type { Piece } from "./pieces.ts";

/** Writes the pieces beside their places and then moves them in, so a run that fails leaves the folder as it was. */
export async function writeFolder(folder: string, pieces: Iterable<Piece>, signal?: AbortSignal): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    sweep(folder);
    const staging = join(folder, scratchName());
    await mkdir(staging, { mode: 0o700 });
    try {
      await replace(folder, staging, await stage(staging, pieces, signal));
    } finally {
      await rm(staging, { recursive: true, force: true });
    }
  } catch (cause) {
    if (!(cause instanceof Error && "syscall" in cause)) throw cause;
    const isFile = "code" in cause && cause.code === "EEXIST" && "path" in cause && cause.path === folder;
    const message = isFile ? "this is a file, not a folder" : `cannot write the output: ${cause.message}`;
    const problem = { message, place: { file: folder } };
    throw new RowgateError({ ...problem, hint: "Choose another folder with `--out`." }, { cause });
  }
}

async function stage(staging: string, pieces: Iterable<Piece>, signal?: AbortSignal): Promise<Manifest> {
  const hashes = new Map<string, Hash>();
  for (const [file, content] of pieces) {
    if (!hashes.has(file)) mkdirSync(dirname(join(staging, file)), { recursive: true });
    hashes.set(file, (hashes.get(file) ?? createHash("sha256")).update(content));
    // A write to the file cache takes less time than handing it to another thread.
    appendFileSync(join(staging, file), content);
    await setImmediate(undefined, { signal });
  }
  return new Map([...hashes].map(([file, hash]) => [file, hash.digest("hex")]));
}

async function replace(folder: string, staging: string, staged: Manifest): Promise<void> {
  const earlier = await readManifest(folder);
  for (const [file, digest] of staged) {
    const present = await digestOf(join(folder, file));
    if (present === undefined || present === digest || present === earlier.get(file)) continue;
    const why = earlier.has(file)
      ? "has been changed since it was generated"
      : "is already there, and was not generated";
    const hint = "Move it away, or choose another folder with `--out`.";
    throw new RowgateError({ message: `${code(file)} ${why}`, hint, place: { file: folder } });
  }
  // The new truth would not describe these.
  for (const [file, digest] of earlier) {
    if (!staged.has(file) && (await digestOf(join(folder, file))) === digest) await rm(join(folder, file));
  }
  await writeFile(join(staging, MANIFEST_FILE), printManifest(staged));
  for (const file of [...staged.keys(), MANIFEST_FILE]) {
    await mkdir(dirname(join(folder, file)), { recursive: true });
    await rename(join(staging, file), join(folder, file));
  }
}
