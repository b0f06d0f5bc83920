// Bundles the workspaces into dist/. Commands that are running from dist/ meanwhile are not disturbed:
// chunks are named by their content, and each file appears by a rename, the entries last.

import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { FOR_NODE } from "./esbuild-options.js";
import { root } from "./npm.js";

/** These share their chunks. */
const ENTRIES = {
  rowgate: "apps/cli/src/main.ts",
  library: "apps/cli/src/library.ts",
  upload: "apps/api/src/uploads/child.ts",
};

/** Each of these is one file, so that a thread starts with one read. */
const WORKERS = {
  worker: "packages/connectors/src/threads/worker.ts",
};

/** What the server reads beside its code, by its folder in dist/. */
const ASSETS = {
  migrations: { from: "apps/api/src/database/migrations", only: /\.sql$/ },
  reference: { from: "node_modules/swagger-ui-dist", only: /^(swagger-ui(-bundle\.js|\.css)|.*LICENSE.*|NOTICE)$/ },
};

process.chdir(fileURLToPath(root));

const options = {
  ...FOR_NODE,
  outdir: "dist",
  chunkNames: "[name]-[hash]",
  write: false,
  // Node parses less at start-up, and stack traces keep their names.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
};

const builds = await Promise.all([
  build({ ...options, entryPoints: WORKERS }),
  build({ ...options, entryPoints: ENTRIES, splitting: true }),
]).catch(() => process.exit(1)); // esbuild has printed the errors.

const files = builds.flatMap(({ outputFiles }) => outputFiles);
const isEntry = ({ path }) => Object.hasOwn(ENTRIES, basename(path, ".js"));

for (const [folder, { from, only }] of Object.entries(ASSETS)) {
  mkdirSync(join("dist", folder), { recursive: true });
  for (const name of readdirSync(from).filter((name) => only.test(name)))
    files.push({ path: join("dist", folder, name), contents: readFileSync(join(from, name)), text: "" });
}
for (const { path, contents, text } of files.toSorted((a, b) => isEntry(a) - isEntry(b))) {
  const staged = `${path}.${process.pid}.tmp`;
  writeFileSync(staged, contents, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  renameSync(staged, path);
}

// Only a full build clears the chunks of earlier ones.
if (process.env.ROWGATE_SETTING_UP) {
  const current = new Set(files.map(({ path }) => basename(path)));
  for (const name of readdirSync("dist")) {
    if (name.endsWith(".js") && !current.has(name)) rmSync(join("dist", name), { force: true });
  }
}
