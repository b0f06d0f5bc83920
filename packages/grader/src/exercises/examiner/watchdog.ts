// A thread that stays awake while a submission or an upload keeps the main one busy. A contract's expressions fill
// buffers that no limit of V8 counts, and a server that was killed cannot end what it started.

import { parentPort, workerData } from "node:worker_threads";
import { stopwatch } from "../../sandbox/stopwatch.ts";
import { OUT_OF_TIME, type Watched } from "./watch.ts";

const { parent, mostBytes }: Watched = workerData;

let limit = { seconds: Infinity, elapsed: stopwatch() };
parentPort?.on("message", (seconds: number) => {
  limit = { seconds, elapsed: stopwatch() };
});

setInterval(() => {
  if (limit.elapsed() > limit.seconds * 1000) process.kill(process.pid, OUT_OF_TIME);
  if (process.memoryUsage.rss() > mostBytes || process.ppid !== parent) process.kill(process.pid, "SIGKILL");
}, 50);
