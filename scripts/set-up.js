// Takes a fresh clone to a built one. When nothing has changed, it installs nothing and Turborepo builds nothing.

import { existsSync, readFileSync } from "node:fs";
import { npm, root } from "./npm.js";

const { engines, version } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

function packagesOf(lockfile) {
  const path = new URL(lockfile, root);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

/** Optional packages are left out: most are binaries for other platforms. */
function isInstalled() {
  const installed = packagesOf("node_modules/.package-lock.json");
  return Object.entries(packagesOf("package-lock.json"))
    .filter(([path, { optional }]) => path.includes("node_modules/") && !optional)
    .every(([path, locked]) => path in installed && installed[path].version === locked.version);
}

/** npm only warns of an old Node, and the build would then fail far from the cause. */
function requireNode() {
  const least = engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(least, "en", { numeric: true }) < 0)
    refuse(`Rowgate needs Node ${least} or later, and this is ${process.versions.node}.`);
}

/** For `npm install --global GIT_URL`, npm links to its temporary clone, deletes that, and reports success. */
function refuseDoomedLink() {
  const { _PACOTE_NO_PREPARE_: gitUrl, npm_config_global, npm_config_location, npm_config_install_links } = process.env;
  if (gitUrl && (npm_config_global === "true" || npm_config_location === "global") && !npm_config_install_links)
    refuse(`npm would leave a broken command. Run these instead:
  npm pack '${gitUrl}'
  npm install --global ./rowgate-${version}.tgz`);
}

function refuse(message) {
  console.error(message);
  process.exit(1);
}

// Installing runs `prepare`, which is this script.
if (!process.env.ROWGATE_SETTING_UP) {
  process.env.ROWGATE_SETTING_UP = "1";
  requireNode();
  refuseDoomedLink();
  if (!existsSync(new URL("dist", root))) console.error("Setting Rowgate up. The first time takes a minute or two.");
  // Another version of npm would rewrite the lockfile.
  if (!isInstalled()) npm("install", "--include=dev", "--no-save");
  // The dashboard takes longer than all the rest, so what does not need it leaves it out.
  const tasks = [
    "bundle",
    "declarations",
    ...(process.argv.includes("--no-dashboard") ? [] : ["dashboard", "notices"]),
  ];
  npm("run", "--silent", "turbo", "--", ...tasks, "--output-logs=errors-only");
}
