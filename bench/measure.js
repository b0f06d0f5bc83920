// What a benchmark needs to time whole programs and print its figures.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

export const PYTHON = process.env.PEERS_PYTHON ?? "python3";

/** The wall time and peak resident memory of one run, start-up included. It throws if the command fails. */
export function measure(command, options = {}) {
  const args = [join(import.meta.dirname, "measure.py"), ...command];
  return JSON.parse(execFileSync(PYTHON, args, { ...options, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }));
}

export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Prints rows, whose keys are the headings, as a Markdown table that can go straight into docs/speed.md. */
export function printTable(rows) {
  const headings = Object.keys(rows[0]);
  const lines = [headings, headings.map(() => "---"), ...rows.map((row) => headings.map((key) => String(row[key])))];
  const widths = headings.map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  for (const cells of lines) console.log(`| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`);
  console.log();
}
