import { type ChildProcess, fork } from "node:child_process";
import { availableParallelism } from "node:os";
import { freshSeed } from "@rowgate/datagen";
import PQueue from "p-queue";
import { LIMITS, QUERY_HINT, TOO_LARGE, TOO_SLOW } from "../../sandbox/limits.ts";
import type { Assignment, Job, Submission } from "../model.ts";
import { type Result, stopped } from "../result.ts";
import { PROCESS_BYTES } from "./memory.ts";
import { next } from "./next.ts";
import { OUT_OF_TIME, PATIENCE } from "./watch.ts";

/** The bundle has it beside its chunks. */
const PROGRAM = new URL("./examiner.js", import.meta.url);

export interface Order {
  job: Job;
  /** Of work. */
  seconds: number;
}

export interface Reply {
  result: Result;
  /** What the process holds afterwards. */
  bytes: number;
}

/** A contract's queries need a new database for each day that is judged. */
function secondsFor({ task }: Assignment): number {
  return LIMITS.processSeconds + (task.type === "verdicts" ? task.days.length : 0);
}

/** Marks submissions in worker processes, which get no environment, and kills one that does not come back. */
export class Examiner {
  private readonly queue = new PQueue({ concurrency: Math.min(Math.max(availableParallelism(), 2), 4) });
  private readonly all = new Set<ChildProcess>();
  private readonly idle = new Set<ChildProcess>();

  constructor(private readonly program: URL = PROGRAM) {}

  /** Of those that wait, the highest `priority` goes first. */
  mark(assignment: Assignment, submission: Submission, { seed = freshSeed(), priority = 0 } = {}): Promise<Result> {
    const { slug, title, idea, task } = assignment;
    return this.queue.add(() => this.run({ assignment: { slug, title, idea, task }, submission, seed }), { priority });
  }

  /** Submissions that are waiting or being marked get no result. */
  stop(): void {
    this.queue.clear();
    for (const child of this.all) child.removeAllListeners("close").removeAllListeners("message").kill("SIGKILL");
  }

  private async take(): Promise<ChildProcess> {
    for (const child of this.idle) {
      this.idle.delete(child);
      child.ref();
      child.channel?.ref();
      return child;
    }
    const child = fork(this.program, {
      env: {},
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    this.all.add(child);
    child.once("exit", () => this.all.delete(child) && this.idle.delete(child));
    const start = await next(child);
    if ("ended" in start) throw new Error(`the marking process did not start: ${start.ended}`);
    return child;
  }

  /** An idle process keeps no program from ending. A swollen one would fail its next learner. */
  private release(child: ChildProcess, bytes: number): void {
    if (bytes > PROCESS_BYTES / 2) return void child.kill("SIGKILL");
    child.unref();
    child.channel?.unref();
    this.idle.add(child);
  }

  private async run(job: Job): Promise<Result> {
    const child = await this.take();
    const order: Order = { job, seconds: secondsFor(job.assignment) };
    const timer = setTimeout(() => child.kill("SIGKILL"), PATIENCE * order.seconds * 1000).unref();
    const answer = next<Reply>(child);
    child.send(order);
    const outcome = await answer.finally(() => clearTimeout(timer));
    if ("message" in outcome) {
      this.release(child, outcome.message.bytes);
      return outcome.message.result;
    }
    const isLate = child.killed || outcome.ended === OUT_OF_TIME;
    if (!isLate && outcome.ended !== "SIGKILL") throw new Error(`the marking process ended with ${outcome.ended}`);
    const problem = isLate ? TOO_SLOW : TOO_LARGE;
    return stopped(job.assignment, [job.submission.kind === "sql" ? { ...problem, hint: QUERY_HINT } : problem]);
  }
}
