// A thread that stays awake while a submission or an upload keeps the main one busy. A contract's expressions fill
// buffers that no limit of V8 counts, and a server that was killed cannot end what it started.

import { workerData } from "node:worker_threads";
import type { Watched } from "./watch.ts";

const { parent, mostBytes }: Watched = workerData;

setInterval(() => {
  if (process.memoryUsage.rss() > mostBytes || process.ppid !== parent) process.kill(process.pid, "SIGKILL");
}, 50);
