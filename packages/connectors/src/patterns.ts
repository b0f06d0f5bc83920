import { setFlagsFromString } from "node:v8";

/** Has V8 hand a pattern that backtracks without end to its linear-time engine. It holds for every thread. */
export function limitBacktracking(): void {
  setFlagsFromString("--enable-experimental-regexp-engine-on-excessive-backtracks");
}
