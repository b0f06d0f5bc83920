// Runs a bundled script as the launcher does, and then saves the bytecode of all that ran.
// Usage: node rehearse.js SCRIPT BYTECODE ARGUMENT...

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import v8 from "node:v8";
import { Script } from "node:vm";

const [path, bytecode] = process.argv.splice(2, 2);
const script = new Script(readFileSync(path, "utf8"), { filename: path });
// V8 accepts bytecode only under the flags that it was saved with, and a check sets some as it goes.
v8.setFlagsFromString = () => {};
process.on("exit", () => writeFileSync(bytecode, script.createCachedData()));
script.runInThisContext()(createRequire(path), pathToFileURL(path).href);
