import { Worker } from "node:worker_threads";

export interface Watched {
  parent: number;
  mostBytes: number;
}

/** How a process ends when it has used up its time. It has no handler, and so cannot be missed. */
export const OUT_OF_TIME = "SIGALRM";

/** A process that waits uses up no time, so it is killed when the clock shows this many times its limit. */
export const PATIENCE = 4;

/**
 * Has this process killed when it holds more than this, or when its parent is gone, however busy it is. What it
 * returns starts a limit of so many seconds of work, or with `Infinity` lifts it.
 */
export function startWatchdog(mostBytes: number): (seconds: number) => void {
  const workerData: Watched = { parent: process.ppid, mostBytes };
  // The bundle has it beside its chunks.
  const watchdog = new Worker(new URL("./watchdog.js", import.meta.url), { workerData });
  watchdog.unref();
  // An answer fails to be sent only if the parent has gone, which the watchdog is about to see.
  process.on("error", () => {});
  return (seconds) => watchdog.postMessage(seconds);
}
