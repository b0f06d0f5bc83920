// How promptly health answers while an upload of 1 GB arrives and is checked.

import { equal } from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { CONTRACT, percentile, timeOf, upload, withServer } from "./api/server.js";
import { writeOrders } from "./gate/orders.js";
import { SHAPES } from "./gate/shapes.js";
import { printTable } from "./measure.js";

await withServer(async ({ folder, url, send, peakMemory }) => {
  const file = join(folder, "orders.csv");
  writeOrders(file, 10_000, SHAPES.plain);
  const badRows = writeOrders(file, Math.ceil(1e9 / (statSync(file).size / 10_000)), SHAPES.plain);
  await send("/api/datasets/orders/contract", { method: "PUT", body: CONTRACT });

  const started = performance.now();
  let done = false;
  const uploading = upload(url, "orders", file).finally(() => {
    done = true;
  });
  const times = [];
  while (!done) {
    times.push(await timeOf(() => send("/api/health")));
    await setTimeout(20);
  }
  equal((await uploading).rows.quarantined, badRows.length);
  printTable([
    {
      Upload: `${(statSync(file).size / 1e9).toFixed(2)} GB`,
      "Sent and checked in": `${((performance.now() - started) / 1000).toFixed(1)} s`,
      "Health, median": percentile(times, 0.5),
      p95: percentile(times, 0.95),
      Slowest: percentile(times, 1),
      "Server's peak memory": peakMemory(),
    },
  ]);
});
