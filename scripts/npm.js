import { spawnSync } from "node:child_process";

export const root = new URL("../", import.meta.url);

/** What npm is told for `npm install --global <git URL>` or `npm pack --dry-run` must not reach the commands below it. */
const OUTER_SETTINGS = /^npm_config_(global|location|prefix|dry_run)$/i;

/**
 * Runs npm in the repository's root, and exits if it fails.
 * It prints to standard error, since scripts read the standard output of `npm pack`.
 */
export function npm(...args) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_SETTINGS.test(name)));
  const stdio = ["inherit", process.stderr, "inherit"];
  const { status } = spawnSync("npm", args, { cwd: root, env, stdio, shell: process.platform === "win32" });
  if (status !== 0) process.exit(status ?? 1);
}
