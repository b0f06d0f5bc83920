// A process that marks one submission after another.

import { mark } from "../mark.ts";
import type { Order, Reply } from "./examiner.ts";
import { PROCESS_BYTES } from "./memory.ts";
import { startWatchdog } from "./watch.ts";

const limitTo = startWatchdog(PROCESS_BYTES);

process.on("message", async ({ job, seconds }: Order) => {
  limitTo(seconds);
  const reply: Reply = { result: await mark(job), bytes: process.memoryUsage.rss() };
  limitTo(Infinity);
  process.send?.(reply);
});
process.send?.("ready");
