// Pages and filters of a quarantine of a million rows.

import { equal } from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { percentile, timeOf, upload, withServer } from "./api/server.js";
import { printTable } from "./measure.js";

const ROWS = 1_000_000;
const CONTRACT = `dataset: orders
max_quarantined: 100%
columns: { id: { type: integer }, qty: { type: integer, gt: 0 }, status: { values: [paid] }, note: {} }`;

await withServer(async ({ folder, home, url, send, json, peakMemory }) => {
  const line = (i) =>
    `${i < ROWS - 1 ? i : "last"},0,${i % 1000 === 0 ? "lost" : "paid"},"Left at the door, as asked"\n`;
  writeFileSync(
    join(folder, "orders.csv"),
    `id,qty,status,note\n${Array.from({ length: ROWS }, (_, i) => line(i)).join("")}`,
  );
  await send("/api/datasets/orders/contract", { method: "PUT", body: CONTRACT });
  const { id, rows } = await upload(url, "orders", join(folder, "orders.csv"));
  equal(rows.quarantined, ROWS);

  const path = `/api/runs/${id}/quarantine`;
  const [place] = (await json(`${path}?rule=status.values&limit=990`)).next.split("_");
  const pages = {
    "The first page": [path, 0],
    "A page near the end": [`${path}?cursor=${place}_989001`, 989_001],
    "A rule that 1 row in 1,000 broke": [`${path}?rule=status.values`, 0],
    "A rule that only the last row broke": [`${path}?rule=id.type`, ROWS - 1],
  };
  const table = [];
  for (const [name, [page, firstRow]] of Object.entries(pages)) {
    equal((await json(page)).items[0].row, firstRow);
    const times = [];
    for (let i = 0; i < 20; i++) times.push(await timeOf(() => send(page)));
    table.push({ Request: name, Median: percentile(times, 0.5), p95: percentile(times, 0.95) });
  }
  printTable(table);
  const megabytes = Math.round(statSync(join(home, "kept", id, "quarantine.csv")).size / 1e6);
  console.log(`The file has ${megabytes} MB. The server's peak memory was ${peakMemory()}.`);
});
