// Bundles a program as one script, with V8's bytecode for what it usually runs. apps/cli/src/entries/rowgate.ts runs it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";

/** The packages that every check uses. Any other is a file apart, so that only a run which needs it pays for it. */
const INLINED =
  /^(@rowgate\/|@commander-js\/|@eslint-community\/regexpp|(drizzle-orm|fastest-levenshtein|picocolors|yaml|zod)(\/|$))/;

/** Gives the script, and then the packages that are apart. */
export async function buildScript(options) {
  const apart = {};
  // A bare script has no `import()`.
  const common = { ...options, format: "cjs", banner: {}, supported: { "dynamic-import": false } };
  const { outputFiles } = await build({
    ...common,
    entryNames: "[name]-[hash]",
    banner: { js: '(function(require,__url){"use strict";' },
    footer: { js: "})" },
    define: { "import.meta.url": "__url" },
    plugins: [settingApart(apart)],
  });
  const packages = await build({ ...common, entryPoints: apart, outExtension: { ".js": ".cjs" } });
  return [...outputFiles, ...packages.outputFiles];
}

/** Checks the example with a script that is in place. Bytecode for the rest would take longer to load than it saves. */
export function bytecodeOf(script) {
  const home = mkdtempSync(join(tmpdir(), "rowgate-"));
  const bytecode = join(home, "bytecode");
  const check = [
    "check",
    "examples/orders/orders.csv",
    "-c",
    "examples/orders/contract.yaml",
    "--out",
    join(home, "out"),
  ];
  try {
    // The second run has a history. With none of the builder's settings, no run is sent anywhere.
    for (const at of ["2026-08-04", "2026-08-05"]) {
      const args = ["scripts/rehearse.js", script, bytecode, ...check, "--at", at];
      execFileSync(process.execPath, args, { env: { ROWGATE_HOME: home } });
    }
    return readFileSync(bytecode);
  } finally {
    rmSync(home, { recursive: true });
  }
}

/** Notes in `apart` each package that a workspace imports and that is not inlined, and puts a `require` in its place. */
function settingApart(apart) {
  const setup = (bundler) => {
    bundler.onResolve({ filter: /^[@a-z]/ }, async ({ path, importer, kind, resolveDir }) => {
      if (!importer.endsWith(".ts") || INLINED.test(path)) return undefined;
      const found = await bundler.resolve(path, { kind, resolveDir });
      if (found.external || found.errors.length > 0) return undefined;
      const name = `package-${path.replace(/\W+/g, "-")}`;
      apart[name] = found.path;
      return { path: name, namespace: "apart" };
    });
    bundler.onLoad({ filter: /./, namespace: "apart" }, ({ path }) => ({
      contents: `export * from "./${path}.cjs"; export { default } from "./${path}.cjs";`,
    }));
    bundler.onResolve({ filter: /./, namespace: "apart" }, ({ path }) => ({ path, external: true }));
  };
  return { name: "apart", setup };
}
