// A folder's manifest lists what was generated in it, in the format of `sha256sum`. A later run replaces only those
// files, and only while they are unchanged, so a contract that a user has since edited is never lost.

import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

export const MANIFEST_FILE = ".generated";

/** Digests by path within the folder. */
export type Manifest = Map<string, string>;

/** It admits no path that leaves the folder. */
const LINE = /^([\da-f]{64}) {2}((?:days\/)?\w[\w.-]*)$/gm;

export async function readManifest(folder: string): Promise<Manifest> {
  const path = join(folder, MANIFEST_FILE);
  const text = existsSync(path) ? await readFile(path, "utf8") : "";
  return new Map([...text.matchAll(LINE)].map(([, digest, file]) => [file, digest]));
}

export function printManifest(manifest: Manifest): string {
  return [...manifest].map(([file, digest]) => `${digest}  ${file}\n`).join("");
}

/** Nothing, if there is no such file. */
export async function digestOf(path: string): Promise<string | undefined> {
  if (!existsSync(path)) return undefined;
  const hash = createHash("sha256");
  for await (const bytes of createReadStream(path, { highWaterMark: 2 ** 18 })) hash.update(bytes);
  return hash.digest("hex");
}
