// Takes a fresh clone to a built one. When nothing has changed, it installs nothing and Turborepo builds nothing.

import { existsSync, readFileSync } from "node:fs";
import { npm, root } from "./npm.js";

function packagesOf(lockfile) {
  const path = new URL(lockfile, root);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

/** Optional packages are left out: most are binaries for other platforms. */
function isInstalled() {
  const installed = packagesOf("node_modules/.package-lock.json");
  return Object.entries(packagesOf("package-lock.json"))
    .filter(([path, { optional }]) => path.includes("node_modules/") && !optional)
    .every(([path, { version }]) => path in installed && installed[path].version === version);
}

// Installing runs `prepare`, which is this script.
if (!process.env.ROWGATE_SETTING_UP) {
  process.env.ROWGATE_SETTING_UP = "1";
  if (!isInstalled()) npm("install", "--include=dev");
  // The dashboard takes longer than all the rest, so what does not need it leaves it out.
  const tasks = ["bundle", "declarations", ...(process.argv.includes("--no-dashboard") ? [] : ["dashboard"])];
  npm("run", "--silent", "turbo", "--", ...tasks, "--output-logs=errors-only");
}
