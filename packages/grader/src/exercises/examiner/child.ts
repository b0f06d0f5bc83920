// A process that marks one submission after another.

import { mark } from "../mark.ts";
import type { Job } from "../model.ts";
import type { Reply } from "./examiner.ts";
import { PROCESS_BYTES } from "./memory.ts";
import { startWatchdog } from "./watch.ts";

startWatchdog(PROCESS_BYTES);

process.on("message", async (job: Job) => {
  const reply: Reply = { result: await mark(job), bytes: process.memoryUsage.rss() };
  process.send?.(reply);
});
process.send?.("ready");
