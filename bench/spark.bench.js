// `rowgate check --engine` beside the same gate written by hand in Spark SQL, on one Spark of this machine.

import { equal } from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { startSpark } from "../apps/cli/test/spark/start.js";
import { loadContract } from "../dist/library.js";
import { FOR_NODE } from "../scripts/esbuild-options.js";
import { measure, median, printTable } from "./measure.js";
import { rowgate } from "./side-by-side.js";

const { values } = parseArgs({
  strict: false,
  options: { rows: { type: "string", default: "20000000" }, rounds: { type: "string", default: "3" } },
});
const WARM_UP_ROWS = 200_000;

if (spawnSync("spark-submit", ["--help"]).error) {
  console.log("This needs `spark-submit` on the path: see CONTRIBUTING.md.");
  process.exit();
}

const here = (...names) => join(import.meta.dirname, ...names);
mkdirSync(here(".work"), { recursive: true });
const contract = here("gate/orders.yaml");
// Both must mean the same by an email address.
const { pattern } = (await loadContract(contract)).rules.find(({ id }) => id === "email.format").holds;
const EMAIL = `^${pattern}$`.replace(/[\\']/g, "\\$&");
const folder = mkdtempSync(here(".work/spark-"));
process.env.ROWGATE_HOME = join(folder, "workspace");
const client = join(folder, "run-sql.mjs");
await build({ ...FOR_NODE, entryPoints: [here("spark/run-sql.js")], outfile: client });
const settings = { "spark.driver.memory": "4g", "spark.sql.warehouse.dir": join(folder, "warehouse") };
const spark = await startSpark({ threads: availableParallelism(), java: "", settings });

const read = (name) => readFileSync(here("spark", name), "utf8");

function commandFor(name, sql, variables = {}) {
  const filled = sql.replace(/\$([A-Z]+)/g, (_, key) => ({ FOLDER: folder, EMAIL, PROFILE: "", ...variables })[key]);
  writeFileSync(join(folder, name), filled);
  return [process.execPath, client, spark.url, join(folder, name)];
}

const ask = (sql) => execFileSync(process.execPath, commandFor("ask.sql", sql).slice(1), { encoding: "utf8" });

const flags = ["-c", contract, "--engine", spark.url, "--publish", "gated", "--out", join(folder, "out")];
const runners = [
  {
    name: "By hand, with the profile",
    table: "by_hand",
    command: commandFor("whole.sql", read("by-hand.sql"), { PROFILE: read("profile.sql") }),
  },
  { name: "By hand, the rules alone", table: "by_hand", command: commandFor("rules.sql", read("by-hand.sql")) },
  { name: "`rowgate check --engine`", table: "gated", command: rowgate("check", join(folder, "orders"), ...flags) },
];

function race(rows, rounds) {
  measure(commandFor("orders.sql", read("orders.sql"), { ROWS: rows }));
  const samples = Array.from({ length: rounds }, () =>
    runners.map(({ table, command }) => {
      ask(["", "_quarantine", "_batches"].map((ending) => `drop table if exists ${table}${ending};\n`).join(""));
      return measure(command);
    }),
  );
  const [, byHand, gated] = runners.map(({ table }) =>
    ask(`select string(count(*)), string(sum(line_total)) from ${table};
      select _reasons, string(count(*)) from ${table}_quarantine group by 1 order by 1`),
  );
  equal(gated, byHand);
  const figure = (index, key) => median(samples.map((round) => round[index][key]));
  return runners.map(({ name }, index) => ({
    "": name,
    Rows: rows.toLocaleString("en"),
    Seconds: figure(index, "seconds").toFixed(1),
    "Rowgate takes": `${(figure(runners.length - 1, "seconds") / figure(index, "seconds")).toFixed(2)}×`,
    "Node's peak MiB": Math.round(figure(index, "mebibytes")),
  }));
}

try {
  race(WARM_UP_ROWS, 1);
  const [rows, rounds] = [values.rows, values.rounds].map(Number);
  printTable([...race(WARM_UP_ROWS, 1), ...race(rows, rounds)]);
} finally {
  await spark.stop();
  rmSync(folder, { recursive: true });
}
