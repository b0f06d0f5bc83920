import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { type Host, RowgateError } from "@rowgate/core";
import { type Output, type Plan, type Task, type TaskName, Workbench } from "@rowgate/core/tasks";
import type { FileDisk } from "../files/disk.ts";
import { BRIEF_BYTES, guideCompiler, type Phase, TASKS_TO_WARM_UP } from "./compiler.ts";
import type { Order, Reply } from "./messages.ts";

/** A thread takes about as long to start and warm up as this much takes to check. */
const BYTES_A_THREAD = 12 * 2 ** 20;
const MOST_BY_DEFAULT = 8;
/** One to work on and two to follow, so that a thread never waits for the main one to finish its own task. */
const ORDERS_A_THREAD = 3;

/** Bundling puts it beside this module. */
const WORKER = new URL("./worker.js", import.meta.url);

interface Pending {
  plan: Plan;
  task: Task;
  resolve(output: Output): void;
  reject(error: unknown): void;
}

interface Thread {
  worker: Worker;
  ready: boolean;
  plan?: Plan;
  orders: Pending[];
}

interface Options extends Pick<Host, "onProgress"> {
  threads?: number;
  signal?: AbortSignal;
  ownsProcess?: boolean;
}

/** Runs tasks on worker threads and on the calling one, which is all that a small source gets. */
export class Pool implements Host {
  private readonly workbench: Workbench;
  private readonly threads: Thread[] = [];
  private queue: Pending[] = [];
  private expected = 0;
  private phase: Phase | undefined;
  private replies = 0;
  private closing: Promise<unknown> | undefined;
  private turn: NodeJS.Immediate | undefined;

  constructor(
    readonly disk: FileDisk,
    private readonly options: Options,
  ) {
    this.workbench = new Workbench(disk);
  }

  expect(bytes: number): void {
    this.expected += bytes;
    const most = this.options.threads ?? Math.min(MOST_BY_DEFAULT, availableParallelism());
    const count = Math.min(most, Math.ceil(bytes / BYTES_A_THREAD));
    if (count > 1 && this.threads.length === 0) this.guide("starting");
    else if (this.expected < BRIEF_BYTES) this.guide("brief");
    while (this.threads.length + 1 < count) this.threads.push(this.start());
  }

  get lookahead(): number {
    return (this.threads.length + 1) * ORDERS_A_THREAD * 2;
  }

  get onProgress(): Host["onProgress"] {
    return this.options.onProgress;
  }

  perform<Name extends TaskName>(plan: Plan, task: Task<Name>): Promise<Output<Name>>;
  perform(plan: Plan, task: Task): Promise<Output> {
    return new Promise((resolve, reject) => {
      if (this.queue.at(0)?.plan !== plan) this.queue.length = 0;
      if (task.name === "route" && this.threads.length > 0) this.guide("writing");
      this.queue.push({ plan, task, resolve, reject });
      this.dispatch();
    });
  }

  /** No thread may outlive the files that it uses, whose numbers the system gives out again. */
  close(): Promise<unknown> {
    this.queue.length = 0;
    clearImmediate(this.turn);
    this.closing ??= Promise.all(this.threads.map(({ worker }) => worker.terminate()));
    return this.closing;
  }

  private guide(phase: Phase): void {
    if (this.options.ownsProcess && phase !== this.phase) guideCompiler(phase);
    this.phase = phase;
  }

  private start(): Thread {
    // The caller's own flags, such as `--input-type`, may not suit a worker.
    const worker = new Worker(WORKER, { workerData: this.disk.handle, execArgv: [] });
    const thread: Thread = { worker, ready: false, orders: [] };
    worker.on("message", (reply: Reply) => {
      if (reply === "ready") thread.ready = true;
      else if ("output" in reply) thread.orders.shift()?.resolve(reply.output);
      else thread.orders.shift()?.reject(new RowgateError(reply.problems));
      if (++this.replies === TASKS_TO_WARM_UP * this.threads.length) this.guide("warm");
      this.dispatch();
    });
    worker.on("error", (error) => {
      thread.ready = false;
      for (const order of thread.orders.splice(0)) order.reject(error);
    });
    return thread;
  }

  private dispatch(): void {
    const left = this.threads.reduce((sum, { orders }) => sum + orders.length, this.queue.length);
    // Near the end, no thread takes more than its share of what is left.
    const most = Math.min(ORDERS_A_THREAD, Math.ceil(left / (this.threads.length + 1)));
    for (const thread of this.threads) {
      const room = thread.ready ? Math.max(0, most - thread.orders.length) : 0;
      for (const pending of this.take(room, ({ task }) => !task.isLight)) {
        const order: Order = { plan: pending.plan === thread.plan ? undefined : pending.plan, task: pending.task };
        thread.worker.postMessage(order);
        thread.plan = pending.plan;
        thread.orders.push(pending);
      }
    }
    if (this.queue.length > 0) this.turn ??= setImmediate(() => this.takeTurn());
  }

  private take(count: number, suits: (pending: Pending) => boolean): Pending[] {
    const taken = this.queue.filter(suits).slice(0, count);
    this.queue = this.queue.filter((pending) => !taken.includes(pending));
    return taken;
  }

  /** One task at a time, so that replies, signals and progress are dealt with in between. */
  private takeTurn(): void {
    this.turn = undefined;
    const pending = this.take(1, ({ task }) => task.isLight === true).at(0) ?? this.queue.shift();
    try {
      this.options.signal?.throwIfAborted();
      pending?.resolve(this.workbench.perform(pending.plan, pending.task));
    } catch (error) {
      pending?.reject(error);
    }
    this.dispatch();
  }
}
