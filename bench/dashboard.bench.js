// The dashboard's largest views, in a real browser with an empty cache.

import { equal } from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { LAUNCH } from "../apps/web/test/chromium.js";
import { upload, withServer } from "./api/server.js";
import { writeOrders } from "./gate/orders.js";
import { SHAPES } from "./gate/shapes.js";
import { median, printTable } from "./measure.js";

const { values } = parseArgs({ options: { rounds: { type: "string", default: "5" } }, strict: false });
const [RUNS, COLUMNS, NODES, ROWS, FILE_ROWS] = [1000, 200, 500, 1_000_000, 1_250_000];
const DAY = 86_400_000;

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

async function gate({ folder, url, send }, dataset, columns, lines) {
  const body = JSON.stringify({ dataset, max_quarantined: "100%", columns });
  await send(`/api/datasets/${dataset}/contract`, { method: "PUT", body });
  writeFileSync(join(folder, "batch.csv"), `${Object.keys(columns)}\n${lines.join("\n")}\n`);
  return upload(url, dataset, join(folder, "batch.csv"));
}

/** One real run, and daily copies of its report in which every column's null rate differs. */
async function wideDataset(server) {
  const columns = Object.fromEntries(times(COLUMNS, (c) => [`measure_${c}`, { type: "integer", min: 0 }]));
  const lines = times(100, (row) => times(COLUMNS, (c) => (c === row && c < 8 ? -1 : row)).join());
  const { report } = await gate(server, "wide", columns, lines);
  // Sent 25 at a time from the latest back, each is judged against a short history, which saves minutes.
  for (const day of times(RUNS, (i) => i + 25 - 2 * (i % 25))) {
    const profile = report.columns.map((column, c) => ({ ...column, null_rate: ((day * 7 + c * 13) % 997) / 1e4 }));
    const run = { ...report, id: `run-${day}`, at: new Date(Date.now() - day * DAY).toISOString(), columns: profile };
    await server.json("/api/runs", { method: "POST", body: JSON.stringify(run) });
  }
}

/** Five layers of 50 datasets and the jobs that make them. A job reads two datasets, a layer or two before it. */
async function largeLineage({ json }) {
  const named = (name) => ({ namespace: "warehouse", name });
  for (let i = 0; i < NODES / 2; i++) {
    const layer = Math.floor(i / 50);
    const sources = layer === 0 ? [] : [i - 50, Math.max(0, layer - 1 - (i % 2)) * 50 + ((i * 7) % 50)];
    const event = {
      job: named(`build_${i}`),
      inputs: sources.map((n) => named(`table_${n}`)),
      outputs: [named(`table_${i}`)],
    };
    await json("/api/v1/lineage", { method: "POST", body: JSON.stringify({ ...event, eventTime: new Date() }) });
  }
}

/** Reads the CPU seconds of the page's own thread, which other programs on the machine do not lengthen. */
async function cpuClock(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
}

/** Notes the milliseconds between the frames that the page draws from now on. */
async function watchFrames(page) {
  await page.evaluate(() => {
    window.frameTimes = [];
    const note = (time) => window.frameTimes.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
  });
  return () => page.evaluate(() => window.frameTimes.slice(1).map((time, i) => time - window.frameTimes[i]));
}

/** The time since the page was asked for, once a frame with that many elements has been drawn. */
async function shownAt(page, selector, least) {
  await page.waitForFunction(
    ([selector, least]) => document.querySelectorAll(selector).length >= least,
    [selector, least],
  );
  return page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())))),
  );
}

const scroll = (label, pixels) => async (page) => {
  const moved = await page.getByRole("region", { name: label }).evaluate(async (element, pixels) => {
    element.scrollIntoView();
    for (let frame = 0; frame < 180; frame++) {
      element.scrollBy(0, pixels);
      await new Promise(requestAnimationFrame);
    }
    return element.scrollTop;
  }, pixels);
  equal(moved > 150 * pixels, true, `${label} moved only ${moved} pixels`);
};

async function pan(page) {
  await page.mouse.move(246, 600);
  await page.mouse.down();
  await page.mouse.move(246, 60, { steps: 180 });
  await page.mouse.up();
}

const opening = (address, selector, least, move) => async (page, busyTime) => {
  await page.goto(address, { waitUntil: "commit" });
  const shown = await shownAt(page, selector, least);
  const busy = await busyTime();
  await page.waitForTimeout(500);
  const frames = await watchFrames(page);
  await move(page);
  return { shown, busy, frames: await frames() };
};

const checking = (file) => async (page, busyTime) => {
  await page.goto("/check/");
  await page.getByLabel("Choose a file").waitFor();
  const frames = await watchFrames(page);
  const started = await page.evaluate(() => performance.now());
  await page.getByLabel("Choose a file").setInputFiles(file);
  const shown = (await shownAt(page, "[aria-label=Verdict]", 1)) - started;
  equal(await page.getByRole("definition").first().textContent(), FILE_ROWS.toLocaleString("en"));
  return { shown, busy: await busyTime(), frames: await frames() };
};

await withServer(async (server) => {
  await wideDataset(server);
  await largeLineage(server);
  const columns = { id: {}, qty: { type: "integer", gt: 0 }, status: {}, city: {}, note: {} };
  const { id, rows } = await gate(
    server,
    "orders",
    columns,
    times(ROWS, (i) => `${i},0,paid,Lyon,"At the door, as asked"`),
  );
  equal(rows.quarantined, ROWS);
  const file = join(server.folder, "orders.csv");
  writeOrders(file, FILE_ROWS, SHAPES.plain);

  const views = {
    "A dataset of 200 columns, with 90 batches": opening(
      "/dataset/?name=wide",
      "canvas, .recharts-line, .recharts-area",
      4,
      scroll("Null rate of each", 20),
    ),
    "The same, with 1,000 batches": opening(
      "/dataset/?name=wide&batches=1000",
      "canvas, .recharts-line, .recharts-area",
      4,
      scroll("Null rate of each", 20),
    ),
    "A lineage of 500 nodes": opening("/lineage/", ".react-flow__minimap-node, .react-flow__edge", NODES + 10, pan),
    "A quarantine of 1,000,000 rows": opening(
      `/run/?id=${id}&tab=quarantine`,
      "mark",
      15,
      scroll("Quarantined rows", 100),
    ),
    [`Check a file of ${Math.round(statSync(file).size / 1e6)} MB`]: checking(file),
  };
  const browser = await chromium.launch(LAUNCH);
  const table = [];
  for (const [view, measure] of Object.entries(views)) {
    const results = [];
    for (let round = 0; round < Number(values.rounds); round++) {
      const page = await browser.newPage({ baseURL: server.url, viewport: { width: 1440, height: 900 } });
      results.push(await measure(page, await cpuClock(page)));
      await page.close();
    }
    const typical = (figure) => median(results.map(figure));
    table.push({
      View: view,
      "Shown in": `${(typical(({ shown }) => shown) / 1000).toFixed(2)} s`,
      "Page's CPU": `${typical(({ busy }) => busy).toFixed(2)} s`,
      "Frames a second": Math.round(typical(({ frames }) => (1000 * frames.length) / frames.reduce((a, b) => a + b))),
      "Longest frame": `${Math.round(typical(({ frames }) => Math.max(...frames)))} ms`,
    });
  }
  printTable(table);
  console.log(`Chromium ${browser.version()}, headless.`);
  await browser.close();
});
