// The built server in a workspace of its own, and ways to time it from outside.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { basename, join } from "node:path";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";

const here = (...names) => join(import.meta.dirname, ...names);

export const BIN = here("../../dist/rowgate.cjs");
export const CONTRACT = readFileSync(here("../gate/orders.yaml"), "utf8");

export async function withServer(work) {
  mkdirSync(here("../.work"), { recursive: true });
  const folder = mkdtempSync(here("../.work/api-"));
  const home = join(folder, "workspace");
  const options = { env: { ...process.env, ROWGATE_HOME: home }, stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(process.execPath, [BIN, "serve", "--port", "0", "--json"], options);
  try {
    const { url } = JSON.parse(await once(child.stdout, "data"));
    const send = async (path, init) => {
      const response = await fetch(`${url}${path}`, init);
      if (response.ok) return response;
      throw new Error(`${path}: ${await response.text()}`);
    };
    /** Linux alone tells another process's peak. */
    const peakMemory = () => {
      if (process.platform !== "linux") return "unknown";
      return `${Math.round(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1] / 1024)} MB`;
    };
    await work({
      pid: child.pid,
      folder,
      home,
      url,
      send,
      peakMemory,
      json: async (path, init) => (await send(path, init)).json(),
    });
  } finally {
    child.kill();
    await once(child, "close");
    rmSync(folder, { recursive: true });
  }
}

/** The milliseconds until a response's last byte. */
export async function timeOf(request) {
  const started = performance.now();
  for await (const _ of (await request()).body);
  return performance.now() - started;
}

export function percentile(times, share) {
  return `${times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1].toFixed(1)} ms`;
}

/** `fetch` would hold a whole streamed body in memory. */
export async function upload(url, dataset, file) {
  const sending = request(`${url}/api/datasets/${dataset}/batches?filename=${basename(file)}`, { method: "POST" });
  const [[response]] = await Promise.all([once(sending, "response"), pipeline(createReadStream(file), sending)]);
  const run = await json(response);
  if (response.statusCode !== 201) throw new Error(run.detail);
  return run;
}
