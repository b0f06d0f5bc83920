import { existsSync } from "node:fs";
import { type FileHandle, mkdir, mkdtemp, open, readdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { code, RowgateError } from "@rowgate/core";
import { TRUTH_FILE } from "./names.ts";
import type { Piece } from "./pieces.ts";

/** What an earlier run may have left, and a new truth would not describe. */
const BATCH_FILE = /^(batch|days[/\\]\d{4}-\d\d-\d\d(\.[^/\\]+)?)\.(csv|jsonl)$/;

/**
 * Writes the pieces beside their places and then moves them in, so a run that fails leaves the folder as it was.
 * It replaces only what an earlier run wrote. Gives the files' paths within the folder.
 */
export async function writeFolder(folder: string, pieces: Iterable<Piece>, signal?: AbortSignal): Promise<string[]> {
  try {
    await mkdir(folder, { recursive: true });
    const staging = await mkdtemp(join(folder, ".generating-"));
    try {
      const files = await stage(folder, staging, pieces, signal);
      await replace(folder, staging, files);
      return files;
    } finally {
      await rm(staging, { recursive: true, force: true });
    }
  } catch (cause) {
    if (!(cause instanceof Error && "syscall" in cause)) throw cause;
    const message = `cannot write the output: ${cause.message}`;
    throw new RowgateError(
      { message, hint: "Choose another folder with `--out`.", place: { file: folder } },
      { cause },
    );
  }
}

async function stage(folder: string, staging: string, pieces: Iterable<Piece>, signal?: AbortSignal) {
  const isOurs = existsSync(join(folder, TRUTH_FILE));
  const files = new Set<string>();
  const handles = new Map<string, FileHandle>();
  try {
    for (const [file, text] of pieces) {
      signal?.throwIfAborted();
      if (!files.has(file)) {
        if (!isOurs && existsSync(join(folder, file))) throw inTheWay(folder, file);
        await mkdir(dirname(join(staging, file)), { recursive: true });
        files.add(file);
      }
      const handle = handles.get(file) ?? (await open(join(staging, file), "a"));
      handles.set(file, handle);
      await handle.appendFile(text);
      // Two files are written at a time, and a history has more than a process may hold open.
      if (handles.size > 2) await closeAll(handles);
    }
  } finally {
    await closeAll(handles);
  }
  return [...files];
}

async function closeAll(handles: Map<string, FileHandle>): Promise<void> {
  for (const handle of handles.values()) await handle.close();
  handles.clear();
}

async function replace(folder: string, staging: string, files: string[]): Promise<void> {
  if (existsSync(join(folder, TRUTH_FILE))) {
    const days = await readdir(join(folder, "days")).catch(() => []);
    const earlier = [...(await readdir(folder)), ...days.map((name) => join("days", name))];
    for (const file of earlier.filter((name) => BATCH_FILE.test(name))) await rm(join(folder, file));
  }
  for (const file of files) {
    await mkdir(dirname(join(folder, file)), { recursive: true });
    await rename(join(staging, file), join(folder, file));
  }
}

function inTheWay(folder: string, file: string): RowgateError {
  const message = `${code(file)} is already there, and was not generated`;
  return new RowgateError({ message, hint: "Choose another folder with `--out`.", place: { file: folder } });
}
