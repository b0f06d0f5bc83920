// How long a learner waits for a grade: alone, in a class of 30, and beside code that never ends.

import { equal } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { BIN, percentile, timeOf, withServer } from "./api/server.js";
import { printTable } from "./measure.js";

const ROUNDS = 9;
const CLASS = 30;

/** The milliseconds that a process and its children have had, which other programs hardly inflate. Linux alone. */
function cpuOf(pid) {
  if (process.platform !== "linux") return Number.NaN;
  const ticks = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
  return children.reduce((total, child) => total + cpuOf(child), 10 * (Number(ticks[0]) + Number(ticks[1])));
}

await withServer(async ({ pid, folder, home, send, json, peakMemory }) => {
  const post = (path, body) => json(`/api/exercises/${path}`, { method: "POST", body: JSON.stringify(body) });
  async function submit(slug, submission, name) {
    const started = performance.now();
    const { passed } = await post(`${slug}/submissions`, { ...submission, name });
    return { passed, ms: performance.now() - started };
  }

  const solutions = {};
  const alone = [];
  for (const { slug, kind } of (await json("/api/exercises")).items) {
    solutions[slug] = await post(`${slug}/solution`, { name: "bench" });
    const times = [];
    const before = cpuOf(pid);
    for (let round = 0; round < ROUNDS; round++) {
      const { passed, ms } = await submit(slug, solutions[slug], "bench");
      equal(passed, true);
      times.push(ms);
    }
    const cpu = (cpuOf(pid) - before) / ROUNDS;
    const options = { cwd: folder, env: { ...process.env, ROWGATE_HOME: home } };
    const rowgate = (...args) => execFileSync(process.execPath, [BIN, "exercise", ...args], options);
    writeFileSync(join(folder, JSON.parse(rowgate("start", slug, "--json")).answer), solutions[slug].source);
    const offline = Array.from({ length: 3 }, () => {
      const started = performance.now();
      rowgate("submit", slug);
      return performance.now() - started;
    });
    alone.push({
      Exercise: slug,
      Kind: kind,
      "CPU, mean": `${cpu.toFixed(0)} ms`,
      "Server, median": percentile(times, 0.5),
      Slowest: percentile(times, 1),
      "Command, median": percentile(offline, 0.5),
    });
  }
  printTable(alone);

  const together = [];
  for (const runaways of [0, 2]) {
    const names = Array.from({ length: CLASS }, (_, i) => `${runaways} ${i}`);
    const endless = Array.from({ length: runaways }, () => submit("tickets", { kind: "code", source: "for (;;);" }));
    let results;
    const marking = Promise.all(names.map((name) => submit("tickets", solutions.tickets, name))).then((all) => {
      results = all;
    });
    const health = [];
    while (!results) health.push((await Promise.all([timeOf(() => send("/api/health")), setTimeout(20)]))[0]);
    await Promise.all([marking, ...endless]);
    const { items } = await json("/api/exercises/tickets/leaderboard");
    const waits = results.map(({ ms }) => ms);
    together.push({
      "Endless loops ahead": runaways,
      Passed: `${results.filter(({ passed }) => passed).length} of ${CLASS}`,
      Recorded: items.filter(({ name }) => names.includes(name)).length,
      "Wait, median": percentile(waits, 0.5),
      Longest: percentile(waits, 1),
      "Health, p95": percentile(health, 0.95),
      "Peak memory": peakMemory(),
    });
  }
  console.log();
  printTable(together);
});
