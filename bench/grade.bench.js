// Times `rowgate grade` on a million flags, beside a program that only reads the same two files.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { compare, ROWS, rowgate, withFolder } from "./side-by-side.js";

const ONLY_READ = `
const { readFileSync } = require("node:fs");
const [flagged, truth] = process.argv.slice(1).map((file) => readFileSync(file, "utf8"));
console.log(flagged.split("\\n").map(Number).length, JSON.parse(truth).defects.length);`;

withFolder((folder) => {
  const [flagged, truth] = [join(folder, "flagged.csv"), join(folder, "truth.json")];
  // Every second row, out of order.
  const rows = Array.from({ length: ROWS }, (_, i) => 2 * ((i * 7919) % ROWS));
  writeFileSync(flagged, `row\n${rows.join("\n")}\n`);

  console.log(`${ROWS.toLocaleString("en")} flags, for an \`orders\` batch of twice as many rows\n`);
  compare({
    setUp: rowgate("generate", "orders", "--rows", 2 * ROWS, "--seed", 1, "--out", folder),
    runners: [
      {
        name: "reading both, with `split` and `JSON.parse`",
        command: [process.execPath, "-e", ONLY_READ, flagged, truth],
      },
      { name: "`rowgate grade`", command: rowgate("grade", flagged, "--truth", truth, "--min-f1", 0) },
    ],
  });
});
