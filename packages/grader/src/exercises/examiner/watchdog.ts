// A thread of the marking process, which stays awake while a submission keeps the main one busy. A contract's
// expressions fill buffers that no limit of V8 counts, and a server that was killed cannot end what it started.

import { workerData as parent } from "node:worker_threads";
import { PROCESS_BYTES } from "./memory.ts";

setInterval(() => {
  if (process.memoryUsage.rss() > PROCESS_BYTES || process.ppid !== parent) process.kill(process.pid, "SIGKILL");
}, 50);
