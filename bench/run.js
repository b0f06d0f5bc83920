// Runs each bench/NAME.bench.js or .ts as a program of its own, one after another.
// Usage: npm run bench -- [PART_OF_NAME]... [flags, which each benchmark is given]

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus, totalmem } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { FOR_NODE } from "../scripts/esbuild-options.js";

const here = import.meta.dirname;
const args = process.argv.slice(2);
const firstFlag = args.findIndex((arg) => arg.startsWith("-"));
const flags = firstFlag < 0 ? [] : args.splice(firstFlag);

const all = readdirSync(here).filter((file) => /\.bench\.[jt]s$/.test(file));
const nameOf = (file) => file.replace(/\.bench\.[jt]s$/, "");
const unknown = args.find((part) => !all.some((file) => nameOf(file).includes(part)));
if (unknown !== undefined) {
  console.error(`No benchmark's name holds "${unknown}". They are: ${all.map(nameOf).join(", ")}.`);
  process.exit(2);
}

/** Node 20 runs no TypeScript, so a benchmark that imports the workspaces' source is bundled first. */
async function runnable(file) {
  if (file.endsWith(".js")) return join(here, file);
  const outfile = join(here, ".work", `${nameOf(file)}.js`);
  await build({ ...FOR_NODE, entryPoints: [join(here, file)], outfile });
  return outfile;
}

const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory}, Node ${process.versions.node}`);
for (const file of all.filter((file) => args.length === 0 || args.some((part) => nameOf(file).includes(part)))) {
  console.log(`\n## ${nameOf(file)}\n`);
  const { status } = spawnSync(process.execPath, [await runnable(file), ...flags], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
