import { type Remote, wrap } from "comlink";
import { useEffect, useState } from "react";
import type { Checker } from "./worker.ts";

export interface Outcome<Data> {
  /** The last result stays while the next is worked out. */
  data?: Data;
  error?: Error;
  isBusy: boolean;
}

/** Does a task in a worker of its own. A new task ends that worker, however far it has come. */
export function useChecker<Data>(task: ((checker: Remote<Checker>) => Promise<Data>) | undefined): Outcome<Data> {
  const [settled, setSettled] = useState<{ task: unknown; data?: Data; error?: Error }>();
  useEffect(() => {
    if (!task) return;
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const fail = (error: Error) => setSettled({ task, error });
    worker.onerror = () => fail(new Error("The checker could not be loaded from the server."));
    task(wrap<Checker>(worker)).then((data) => setSettled({ task, data }), fail);
    return () => worker.terminate();
  }, [task]);
  return { data: settled?.data, error: settled?.error, isBusy: task !== undefined && settled?.task !== task };
}
