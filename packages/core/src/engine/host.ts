import type { Disk } from "./disk.ts";
import type { Plan } from "./plan.ts";
import { type Output, type Task, type TaskName, Workbench } from "./tasks.ts";

export interface Progress {
  stage: "reading" | "comparing" | "writing";
  /** How much of the stage is done, from 0 to 1. */
  share: number;
  rows: number;
}

/** What the engine runs on. */
export interface Host {
  disk: Disk;
  /** How many tasks are worth having under way. */
  lookahead: number;
  /** The tasks of an earlier plan that have not started may be dropped, and then never settle. */
  perform<Name extends TaskName>(plan: Plan, task: Task<Name>): Promise<Output<Name>>;
  /** Tells it that this much text is about to be read. */
  expect?(bytes: number): void;
  onProgress?(progress: Progress): void;
}

export function singleThread(disk: Disk): Host {
  const workbench = new Workbench(disk);
  return { disk, lookahead: 1, perform: async (plan, task) => workbench.perform(plan, task) };
}

/** Runs tasks side by side and yields their outputs in order, holding no more than the host's lookahead. */
export async function* inOrder<Name extends TaskName>(
  host: Host,
  plan: Plan,
  tasks: Iterable<Task<Name>> | AsyncIterable<Task<Name>>,
): AsyncGenerator<Output<Name>> {
  const pending: Promise<Output<Name>>[] = [];
  for await (const task of tasks) {
    const output = host.perform(plan, task);
    // Its failure is met in its turn, or else the run has already ended.
    output.catch(() => {});
    pending.push(output);
    if (pending.length >= host.lookahead) yield* pending.splice(0, 1);
  }
  yield* pending;
}
