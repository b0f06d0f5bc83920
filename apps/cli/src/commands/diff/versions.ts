import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { attempt } from "@rowgate/connectors";
import { code, LIMITS, RowgateError } from "@rowgate/core";
import type { ContractFile } from "@rowgate/core/diff";

export interface Version {
  path: string;
  /** Nothing for the file as it is now. */
  revision?: string;
}

/** `git:REVISION` alone means the other version's file. */
export function versionsOf(...given: [old: string, now: string]): Version[] {
  const parts = given.map((text) => {
    const [, revision, path] = /^git:([^:]*)(?::(.+))?$/s.exec(text) ?? [undefined, undefined, text];
    return { revision, path };
  });
  const shared = parts.find(({ path }) => path)?.path;
  if (shared) return parts.map(({ revision, path = shared }) => ({ revision, path }));
  throw new RowgateError({ message: "neither version names a file", hint: "Write one as `git:REVISION:PATH`." });
}

/** Nothing, if the revision has no such file. */
export function readVersion({ path, revision }: Version): ContractFile | undefined {
  if (revision === undefined)
    return { name: path, text: attempt(`cannot read the contract ${path}`, () => readFileSync(path, "utf8")) };
  // The file's own repository need not be the current folder's, and its folder may have gone since.
  const [folder, name] = existsSync(dirname(path)) ? [dirname(path), basename(path)] : [".", path];
  const git = (...args: string[]) => {
    const { error, ...result } = spawnSync("git", args, {
      cwd: folder,
      encoding: "utf8",
      maxBuffer: 2 * LIMITS.contractBytes,
    });
    if (error) throw new RowgateError({ message: `cannot run git: ${error.message}` }, { cause: error });
    return result;
  };
  const found = git("rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`);
  if (found.status !== 0) {
    const message = `cannot read ${code(`git:${revision}`)}: ${found.stderr.trim().replace(/^fatal: /, "") || "there is no such revision"}`;
    throw new RowgateError({
      message,
      hint: found.stderr ? undefined : "In CI, fetch the branch and name it as in `git:origin/main`.",
    });
  }
  const object = `${found.stdout.trim()}:./${name}`;
  if (git("rev-parse", "--quiet", "--verify", object).status !== 0) return undefined;
  const { status, stdout, stderr } = git("cat-file", "blob", object);
  if (status === 0) return { name: `git:${revision}:${path}`, text: stdout };
  throw new RowgateError({ message: `cannot read ${path} in ${code(revision)}: ${stderr.trim()}` });
}
