// Times a few commands in turn, in a folder that is removed afterwards.

import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { measure, median, printTable } from "./measure.js";

const { values } = parseArgs({
  strict: false,
  options: { rows: { type: "string", default: "1000000" }, rounds: { type: "string", default: "3" } },
});
export const ROWS = Number(values.rows);

export function rowgate(...args) {
  return [process.execPath, join(import.meta.dirname, "../dist/rowgate.cjs"), ...args.map(String)];
}

export function withFolder(work) {
  const parent = join(import.meta.dirname, ".work");
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, "run-"));
  process.env.ROWGATE_HOME = join(folder, "workspace");
  try {
    work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** `output` is removed, and `before` called, before each run. `Time` is a multiple of the first runner's. */
export function compare({ setUp, output, before, runners }) {
  measure(setUp);
  const rounds = Array.from({ length: Number(values.rounds) }, () =>
    runners.map(({ command }) => {
      if (output) rmSync(output, { recursive: true, force: true });
      before?.();
      return measure(command);
    }),
  );
  const figure = (index, key) => median(rounds.map((samples) => samples[index][key]));
  printTable(
    runners.map(({ name }, index) => ({
      "": name,
      Seconds: figure(index, "seconds").toFixed(2),
      "CPU seconds": figure(index, "cpu_seconds").toFixed(2),
      "Peak MiB": Math.round(figure(index, "mebibytes")),
      Time: `${(figure(index, "seconds") / figure(0, "seconds")).toFixed(2)}×`,
    })),
  );
}
