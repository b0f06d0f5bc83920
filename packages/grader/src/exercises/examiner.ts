import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { freshSeed } from "@rowgate/datagen";
import PQueue from "p-queue";
import { LIMITS, TOO_LARGE, TOO_SLOW } from "../sandbox/limits.ts";
import type { Assignment, Job, Submission } from "./model.ts";
import { type Result, stopped } from "./result.ts";

/** The bundle has it beside its chunks. */
const PROGRAM = new URL("./examiner.js", import.meta.url);

/** QuickJS must reach the end of its own stack before the thread does. */
const THREAD = { env: {}, execArgv: [], resourceLimits: { maxOldGenerationSizeMb: 256, stackSizeMb: 16 } };

/** Marks submissions on threads of their own, and ends a thread that does not come back. */
export class Examiner {
  private readonly queue = new PQueue({ concurrency: Math.min(Math.max(availableParallelism(), 2), 4) });
  private readonly idle: Worker[] = [];
  private readonly all = new Set<Worker>();

  constructor(private readonly program: URL = PROGRAM) {}

  /** Of those that wait, the highest `priority` goes first. */
  mark(assignment: Assignment, submission: Submission, { seed = freshSeed(), priority = 0 } = {}): Promise<Result> {
    const { slug, title, idea, task } = assignment;
    return this.queue.add(() => this.run({ assignment: { slug, title, idea, task }, submission, seed }), { priority });
  }

  /** Submissions that are waiting or being marked get no result. */
  async stop(): Promise<void> {
    this.queue.clear();
    await Promise.all([...this.all].map((worker) => worker.removeAllListeners("message").terminate()));
  }

  private async start(): Promise<Worker> {
    const worker = new Worker(this.program, THREAD);
    this.all.add(worker.once("exit", () => this.all.delete(worker)));
    await once(worker, "message");
    return worker;
  }

  private async run(job: Job): Promise<Result> {
    const worker = this.idle.pop() ?? (await this.start());
    const signal = AbortSignal.timeout(LIMITS.threadSeconds * 1000);
    try {
      worker.ref();
      worker.postMessage(job);
      const [result] = await once(worker, "message", { signal });
      worker.unref();
      this.idle.push(worker);
      return result;
    } catch (error) {
      await worker.terminate();
      if (signal.aborted) return stopped(job.assignment, [TOO_SLOW]);
      const isFull = error instanceof Error && "code" in error && error.code === "ERR_WORKER_OUT_OF_MEMORY";
      if (isFull) return stopped(job.assignment, [TOO_LARGE]);
      throw error;
    }
  }
}
