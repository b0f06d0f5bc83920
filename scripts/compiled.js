// Bundles a program as one script, with V8's bytecode for all of it. apps/cli/src/entries/rowgate.ts runs it.

import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "esbuild";

/** The script, and its compiled form. Both are named by the content, since V8 checks no more than a script's length. */
export async function buildCompiled(options) {
  const { outputFiles } = await build({
    ...options,
    entryNames: "[name]-[hash]",
    format: "cjs",
    banner: { js: '(function(require,__url){"use strict";' },
    footer: { js: "})" },
    define: { "import.meta.url": "__url" },
    // A bare script has no `import()`.
    supported: { "dynamic-import": false },
  });
  const [script] = outputFiles;
  setFlagsFromString("--no-lazy");
  const compiled = new Script(script.text);
  // V8 accepts bytecode only under the flags that it was saved with.
  setFlagsFromString("--lazy");
  return [script, { path: script.path.replace(/\.js$/, ".bytecode"), contents: compiled.createCachedData() }];
}
