// What the distribution monitor finds and how often it is wrong, on batches that go through the gate itself.

import { parseArgs } from "node:util";
import { gateBytes, grouped } from "@rowgate/core";
import { type Batch, batchOf, judgeBatch } from "@rowgate/core/monitors";
import { median, printTable } from "./measure.js";
import { DAY, Random, START, share } from "./monitors/draws.ts";
import { wideTable } from "./monitors/wide-table.ts";

const options = { rows: { type: "string" }, rounds: { type: "string" }, seed: { type: "string" } } as const;
const { values: flags } = parseArgs({ options, strict: false });
const SIZES = [100, 1000, 10_000, 100_000].filter((rows) => rows <= Number(flags.rows ?? Infinity));
const WARM_UP = 7;
const DAYS = WARM_UP + 100;
const SPOILT_EVERY = 20;

async function score(table: ReturnType<typeof wideTable>, rows: number, histories: number) {
  const gate = async (kind: "clean" | "spoilt", day: number) => {
    const run = { contract: table.contract, name: "wide.csv", at: new Date(START + day * DAY).toISOString() };
    return batchOf((await gateBytes(table.csv(kind, rows, day), run)).report);
  };
  const times: number[] = [];
  const shifted = (history: Batch[], batch: Batch) => {
    const started = performance.now();
    const findings = judgeBatch(history, batch, {});
    times.push(performance.now() - started);
    return new Set(findings.filter(({ signal }) => signal === "distribution").map(({ column }) => column));
  };

  const found = { units: [] as boolean[], categories: [] as boolean[] };
  let falseAlarms = 0;
  for (let round = 0; round < histories; round++) {
    const history: Batch[] = [];
    for (let day = 0; day < DAYS; day++) {
      if (day % SPOILT_EVERY === WARM_UP) {
        const named = shifted(history, await gate("spoilt", day));
        for (const { name, numeric } of table.columns) found[numeric ? "units" : "categories"].push(named.has(name));
      }
      const batch = await gate("clean", day);
      if (shifted(history, batch).size > 0) falseAlarms++;
      history.push(batch);
    }
  }
  const recall = (hits: boolean[]) => share(hits.filter(Boolean).length, hits.length);
  return {
    Columns: table.columns.length,
    "Rows a batch": grouped(rows),
    "Unit changes found": recall(found.units),
    "Shifted categories found": recall(found.categories),
    "Clean batches with an alarm": `${falseAlarms} of ${grouped(histories * (DAYS - WARM_UP))}`,
    "Judging a batch": `${median(times).toFixed(0)} ms`,
  };
}

const results = [];
for (const width of [10, 50]) {
  const table = wideTable(width, Random.from(`${flags.seed ?? 1}/${width}`));
  for (const rows of SIZES) results.push(await score(table, rows, Number(flags.rounds ?? (rows < 100_000 ? 10 : 2))));
}
printTable(results);
