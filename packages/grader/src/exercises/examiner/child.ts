// A process that marks one submission after another.

import { Worker } from "node:worker_threads";
import { mark } from "../mark.ts";
import type { Job } from "../model.ts";
import type { Reply } from "./examiner.ts";

new Worker(new URL("./watchdog.js", import.meta.url), { workerData: process.ppid }).unref();

process.on("message", async (job: Job) => {
  const reply: Reply = { result: await mark(job), bytes: process.memoryUsage.rss() };
  process.send?.(reply);
});
process.send?.("ready");
