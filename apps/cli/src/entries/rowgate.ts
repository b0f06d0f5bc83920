#!/usr/bin/env node

// A small check would spend most of its time loading code. So `check` is bundled again by itself, as one script
// that the build has compiled. Another version of Node rejects the compiled form, and compiles the script as usual.
// This file is bundled as CommonJS, which Node starts sooner than a module.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

/** The files in dist/, which scripts/bundle.js names by their content. */
declare const BUNDLES: { all: string; check: string; compiled: string };

if (process.argv[2] === "check") {
  const filename = join(__dirname, BUNDLES.check);
  const cachedData = readFileSync(join(__dirname, BUNDLES.compiled));
  const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
  script.runInThisContext()(require, pathToFileURL(filename).href);
} else {
  void import(pathToFileURL(join(__dirname, BUNDLES.all)).href);
}
