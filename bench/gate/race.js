// Gives one file to Rowgate and its peers in turn, and holds each to the generator's list of bad rows.

import { deepStrictEqual, equal } from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createReadStream, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { parse } from "csv-parse";
import { measure, median, PYTHON, printTable } from "../measure.js";
import { writeOrders } from "./orders.js";
import { countRows, isParquet } from "./parquet.js";
import { SHAPES, writeContract } from "./shapes.js";

const here = (...names) => join(import.meta.dirname, ...names);

const { values } = parseArgs({
  strict: false,
  options: { rows: { type: "string", default: "2000000" }, rounds: { type: "string", default: "5" } },
});
export const ROWS = Number(values.rows);
export const ROUNDS = Number(values.rounds);

export const COMMAND = {
  name: "`rowgate check`",
  command: ({ source, contract, out }) => [
    ...[process.execPath, here("../../dist/rowgate.cjs")],
    ...["check", source, "--contract", contract, "--out", out],
  ],
};

export const LIBRARY = {
  name: "`check()` from the library",
  command: ({ source, contract, out }) => [process.execPath, here("library.js"), source, contract, out],
};

/** None, if the Python at hand lacks them. */
export function peers() {
  const versions = "import pandera, polars; print(pandera.__version__, polars.__version__)";
  const { status, stdout } = spawnSync(PYTHON, ["-c", versions], { encoding: "utf8" });
  if (status !== 0) {
    console.log("The peers are left out. Set PEERS_PYTHON to a Python that has pandera and polars.\n");
    return [];
  }
  const [pandera, polars] = stdout.trim().split(" ");
  const peer = (name, script) => ({
    name,
    command: ({ source, out, peerFlags }) => [PYTHON, here(script), source, out, ...peerFlags],
  });
  return [peer(`Pandera ${pandera} on Polars`, "with_pandera.py"), peer(`Polars ${polars} by hand`, "by_hand.py")];
}

export async function race({ shape, rows: most, rounds = ROUNDS, runners }) {
  const { file, share = 1, pack, peerFlags = [] } = SHAPES[shape];
  const rows = 2 * Math.ceil((most * share) / 2);
  // The system's temporary folder may be in memory, where syncing to disk costs nothing.
  mkdirSync(here("../.work"), { recursive: true });
  const folder = mkdtempSync(here("../.work/race-"));
  const job = {
    source: join(folder, file),
    contract: join(folder, "orders.yaml"),
    out: join(folder, "out"),
    peerFlags,
  };
  const env = { ...process.env, ROWGATE_HOME: join(folder, "workspace") };
  try {
    const badRows = writeOrders(job.source, rows, SHAPES[shape]);
    const size = `${(statSync(job.source).size / 2 ** 20).toFixed(1)} MiB as text`;
    await pack?.(job.source);
    writeContract(job.contract, SHAPES[shape]);
    const samples = runners.map(() => []);
    // Runners take turns, so that a busy spell falls on all. Round 0 warms the caches and is checked, not counted.
    for (let round = 0; round <= rounds; round++) {
      for (const [index, { name, command }] of runners.entries()) {
        rmSync(job.out, { recursive: true, force: true });
        const sample = measure(command(job), { env });
        if (round === 0) await verify(name, job, rows, badRows);
        else samples[index].push(sample);
      }
    }
    console.log(`${shape}: ${rows.toLocaleString("en")} rows, ${size}, median of ${rounds}\n`);
    printResults(runners, samples);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function verify(name, { out }, rows, badRows) {
  const records = (file) => createReadStream(join(out, file)).pipe(parse({ from: 2 }));
  const quarantined = await records("quarantine.csv")
    .map(([row]) => Number(row))
    .toArray();
  deepStrictEqual(quarantined, badRows, `${name} set aside other rows than the bad ones`);

  const written = readdirSync(out).find((file) => file.startsWith("clean."));
  const clean = written ? await countOrders(join(out, written)) : 0;
  equal(clean, rows - badRows.length, `${name} published the wrong number of rows`);
}

async function countOrders(path) {
  if (isParquet(path)) return countRows(path);
  let orders = 0;
  for await (const line of createInterface({ input: createReadStream(path) })) if (line.includes("ORD-")) orders++;
  return orders;
}

function printResults(runners, samples) {
  const results = samples.map((runs) => {
    const times = runs.map(({ seconds }) => seconds);
    const range = `${Math.min(...times).toFixed(2)} to ${Math.max(...times).toFixed(2)}`;
    const cpu = median(runs.map(({ cpu_seconds }) => cpu_seconds));
    return { seconds: median(times), range, cpu, mebibytes: median(runs.map(({ mebibytes }) => mebibytes)) };
  });
  const [first] = results;
  printTable(
    results.map(({ seconds, range, cpu, mebibytes }, index) => ({
      "": runners[index].name,
      Seconds: seconds.toFixed(seconds < 1 ? 3 : 2),
      Range: range,
      "CPU seconds": cpu.toFixed(2),
      "Peak MiB": Math.round(mebibytes),
      Time: `${(seconds / first.seconds).toFixed(2)}×`,
      Memory: `${(mebibytes / first.mebibytes).toFixed(2)}×`,
    })),
  );
}
