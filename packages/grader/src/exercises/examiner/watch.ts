import { Worker } from "node:worker_threads";

export interface Watched {
  parent: number;
  mostBytes: number;
}

/** Has this process killed when it holds more than this, or when its parent is gone, however busy it is. */
export function startWatchdog(mostBytes: number): void {
  const workerData: Watched = { parent: process.ppid, mostBytes };
  // The bundle has it beside its chunks.
  new Worker(new URL("./watchdog.js", import.meta.url), { workerData }).unref();
}
