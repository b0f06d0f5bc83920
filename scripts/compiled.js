// Bundles a program as one script, with V8's bytecode for all of it. apps/cli/src/entries/rowgate.ts runs it.

import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "esbuild";

/** The packages that every check uses. Any other is a file apart, so that only a run which needs it pays for it. */
const INLINED =
  /^(@rowgate\/|@commander-js\/|@eslint-community\/regexpp|(drizzle-orm|fastest-levenshtein|picocolors|yaml|zod)(\/|$))/;

/**
 * Gives the script, its compiled form, and then the packages that are apart.
 * The first two are named by their content, since V8 checks no more than a script's length.
 */
export async function buildCompiled(options) {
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

  const [script] = outputFiles;
  setFlagsFromString("--no-lazy");
  const compiled = new Script(script.text);
  // V8 accepts bytecode only under the flags that it was saved with.
  setFlagsFromString("--lazy");
  const bytecode = { path: script.path.replace(/\.js$/, ".bytecode"), contents: compiled.createCachedData() };
  return [script, bytecode, ...packages.outputFiles];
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
