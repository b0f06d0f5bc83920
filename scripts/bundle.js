// Bundles the workspaces into dist/. Commands that are running from dist/ meanwhile are not disturbed:
// chunks are named by their content, and each file appears by a rename, the entries last.

import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildScript, bytecodeOf } from "./compiled.js";
import { FOR_NODE } from "./esbuild-options.js";
import { root } from "./npm.js";

const COMMAND = "apps/cli/src/entries";

/** These share their chunks, and none with the commands, whose server would bring all of Zod into them. */
const LIBRARIES = {
  library: "apps/cli/src/library.ts",
  upload: "apps/api/src/uploads/child.ts",
  examiner: "packages/grader/src/exercises/examiner/child.ts",
  query: "packages/grader/src/trial/sql-child.ts",
};

/** Each of these is one file, so that a thread starts with one read. */
const WORKERS = {
  worker: "packages/connectors/src/threads/worker.ts",
  watchdog: "packages/grader/src/exercises/examiner/watchdog.ts",
};

/** What only some sources and targets need. Each is a file of its own, so that no other run loads it. */
const ON_DEMAND = ["folder", "postgres", "s3", "spark", "workbook"];

const onDemand = {
  name: "on-demand",
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^\\.\\./libraries/(${ON_DEMAND.join("|")})\\.ts$`) }, ({ path }) => ({
      path: `./for-${basename(path, ".ts")}.js`,
      external: true,
    }));
  },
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
  plugins: [onDemand],
  // Node parses less at start-up, and stack traces keep their names.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
};

const filesOf = async (more) => (await build({ ...options, ...more })).outputFiles;

const [needed, workers, libraries, commands, check] = await Promise.all([
  filesOf({
    entryPoints: ON_DEMAND.map((name) => `packages/connectors/src/libraries/${name}.ts`),
    entryNames: "for-[name]",
    minifyIdentifiers: true,
  }),
  filesOf({ entryPoints: WORKERS }),
  filesOf({ entryPoints: LIBRARIES, splitting: true }),
  filesOf({ entryPoints: [`${COMMAND}/all.ts`], entryNames: "[name]-[hash]", splitting: true }),
  buildScript({ ...options, entryPoints: [`${COMMAND}/check.ts`] }),
]).catch((error) => (error.errors ? process.exit(1) : Promise.reject(error))); // esbuild has printed its own errors.

const nameOf = ({ path }) => basename(path);
const all = commands.map(nameOf).find((name) => name.startsWith("all-"));
// It is named by the script's content, since V8 checks no more than a script's length.
const bytecode = check[0].path.replace(/\.js$/, ".bytecode");
const [launcher] = await filesOf({
  entryPoints: [`${COMMAND}/rowgate.ts`],
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  define: { BUNDLES: JSON.stringify({ all, check: nameOf(check[0]), compiled: basename(bytecode) }) },
  banner: {},
});

const files = [...needed, ...workers, ...libraries, ...commands, ...check];
const isEntry = ({ path }) => Object.hasOwn(LIBRARIES, basename(path, ".js"));

for (const [folder, { from, only }] of Object.entries(ASSETS)) {
  mkdirSync(join("dist", folder), { recursive: true });
  for (const name of readdirSync(from).filter((name) => only.test(name)))
    files.push({ path: join("dist", folder, name), contents: readFileSync(join(from, name)) });
}

function place({ path, contents }, mode = 0o644) {
  const staged = `${path}.${process.pid}.tmp`;
  writeFileSync(staged, contents, { mode });
  renameSync(staged, path);
}

for (const file of files.toSorted((a, b) => isEntry(a) - isEntry(b))) place(file);
place({ path: bytecode, contents: bytecodeOf(check[0].path) });
place(launcher, 0o755);

// Only a full build clears the chunks of earlier ones.
if (process.env.ROWGATE_SETTING_UP) {
  const current = new Set([...files, launcher, { path: bytecode }].map(nameOf));
  for (const name of readdirSync("dist")) {
    if (/\.(c?js|bytecode)$/.test(name) && !current.has(name)) rmSync(join("dist", name), { force: true });
  }
}
