#!/usr/bin/env node

// A small check would spend most of its time loading code. So `check` is bundled again by itself, as one script
// that the build has compiled. Another version of Node rejects the compiled form, and compiles the script as usual.

/** The files in dist/, which scripts/bundle.js names by their content. */
declare const BUNDLES: { all: string; check: string; compiled: string };

// An `import` of one of Node's modules would load all that it can export, such as the whole of streams for `fs`.
const { readFileSync } = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const { Script } = process.getBuiltinModule("node:vm");

if (process.argv[2] === "check") {
  const url = new URL(BUNDLES.check, import.meta.url);
  const cachedData = readFileSync(new URL(BUNDLES.compiled, import.meta.url));
  const script = new Script(readFileSync(url, "utf8"), { filename: url.href, cachedData });
  script.runInThisContext()(createRequire(url), url.href);
} else {
  await import(new URL(BUNDLES.all, import.meta.url).href);
}
