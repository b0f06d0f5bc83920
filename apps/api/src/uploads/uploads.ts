import { statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { type Contract, counted, grouped, parseContract, RowgateError } from "@rowgate/core";
import PQueue from "p-queue";
import { LONGEST_WAIT_SECONDS } from "../briefings/provider.ts";
import { readContractVersion, requireMarks } from "../datasets/contracts.ts";
import { MIB, saveBody } from "../http/body.ts";
import { Rejection } from "../rejection.ts";
import { recordRun } from "../runs/record.ts";
import { failureOf } from "../runs/submission.ts";
import { makeIncoming } from "../workspace/folder.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { findCompanions } from "./companions.ts";
import { checkApart } from "./isolate.ts";
import type { Job, Study } from "./job.ts";

export interface UploadLimits {
  bytes: number;
  /** The uploads that may be arriving, waiting or being checked. */
  queue: number;
  /** The seconds of work that a check may take, besides one for each MiB that it reads. */
  seconds: number;
  /** The bytes that the process of one check may hold. */
  memory: number;
}

export interface Upload {
  dataset: string;
  filename: string;
  at?: string;
  request: Request;
  trusted: boolean;
}

type Paths = Pick<Job, "source" | "out">;

/** Takes batches over HTTP. They stream to disk, and wait their turn to be checked. */
export class Uploads {
  readonly limits: UploadLimits;
  readonly #workspace: Workspace;
  /** At least two, so that one long check does not hold up every short one. */
  readonly #queue = new PQueue({ concurrency: Math.max(2, availableParallelism() >> 1) });
  readonly #shutdown = new AbortController();
  #admitted = 0;

  constructor(workspace: Workspace, limits: UploadLimits) {
    this.#workspace = workspace;
    this.limits = limits;
  }

  get size(): number {
    return this.#admitted;
  }

  /** Gives the id of its run. */
  async accept({ dataset, filename: name, at, request, trusted }: Upload): Promise<string> {
    const { db } = this.#workspace;
    const contract = parseContract(readContractVersion(db, dataset).text, "contract");
    requireMarks(db, contract);
    const companions = findCompanions(this.#workspace, contract, trusted);
    return this.#admit(request, (paths) => {
      return this.#check({ contract: contract.text, ...paths, name, companions, at, trusted }, contract);
    });
  }

  /** Gives what the study found. One of a file that is here already has no request. */
  study(request: Request | undefined, jobFor: (paths: Paths) => Study): Promise<unknown> {
    return this.#admit(request, async (paths) => {
      if (request && statSync(paths.source).size === 0) throw new Rejection(400, { message: "the body is empty" });
      const ending = await this.#apart(jobFor(paths));
      if ("error" in ending) throw ending.error;
      return "studied" in ending ? ending.studied : undefined;
    });
  }

  async #admit<Result>(request: Request | undefined, work: (paths: Paths) => Promise<Result>): Promise<Result> {
    if (request?.headers.get("content-type")?.startsWith("multipart/"))
      throw new Rejection(415, {
        field: "Content-Type",
        message: "the body is a form, and not the file itself",
        hint: "With curl, use `--data-binary @FILE` and not `-F`.",
      });
    if (this.#admitted >= this.limits.queue)
      throw new Rejection(429, {
        message: `the queue is full, with ${counted(this.#admitted, "upload")}`,
        hint: "Try again shortly.",
      });

    const folder = makeIncoming(this.#workspace.home);
    this.#admitted++;
    try {
      const [source, out] = [join(folder, "source"), join(folder, "out")];
      if (request) await saveBody(request, source, this.limits.bytes);
      return await this.#queue.add(() => work({ source, out }));
    } finally {
      this.#admitted--;
      await rm(folder, { recursive: true, force: true });
    }
  }

  async #check(job: Job, contract: Contract): Promise<string> {
    const started = Date.now();
    const ending = await this.#apart(job);
    if ("run" in ending) return ending.run;
    const error = "error" in ending ? ending.error : new Error("the process that checked it recorded no run");
    const outcome = failureOf({ dataset: contract.dataset, source: job.name, at: job.at }, error, started);
    recordRun(this.#workspace, { outcome, contract }, { now: Date.now(), trusted: job.trusted });
    throw error;
  }

  /** `error` is for a process that was stopped, and so recorded nothing. */
  async #apart(job: Job | Study): Promise<{ run: string } | { studied: object } | { error: Error }> {
    const { home, environment } = this.#workspace;
    const bytes = [job.source, ...job.companions.map(({ path }) => path)].reduce(
      (sum, path) => sum + statSync(path).size,
      0,
    );
    const waits = "ai" in job && job.ai ? LONGEST_WAIT_SECONDS : 0;
    const seconds = this.limits.seconds + Math.floor(bytes / MIB) + waits;
    const { memory } = this.limits;
    const { signal } = this.#shutdown;
    // Whatever a killed process leaves behind goes with the upload's folder.
    const env = { ...environment, ROWGATE_HOME: home, TMPDIR: dirname(job.out) };
    const ending = signal.aborted
      ? ({ stopped: "shutdown" } as const)
      : await checkApart(job, env, { seconds, memory }, signal);
    if ("problems" in ending) throw new RowgateError(ending.problems);
    if (!("stopped" in ending)) return ending;

    const error = {
      time: new Rejection(422, {
        message: `the check was stopped at its time limit of ${counted(seconds, "second")}`,
        hint: "A query, or a `pattern` with long counted repeats, can be that slow. `rowgate serve --time-limit` sets the limit.",
      }),
      memory: new Rejection(422, {
        message: `the check ran out of memory, of which it may hold ${grouped(Math.round(memory / MIB))} MiB`,
        hint: "A query, or a large `references` table, can need that much. `rowgate serve --memory-limit` sets the limit.",
      }),
      shutdown: new Rejection(503, { message: "the server stopped before the check ended" }),
      fault: new Error("the process that checked it ended without an answer"),
    }[ending.stopped];
    return { error };
  }

  /** Ends the checks that are running or waiting. Each is recorded as failed. */
  async stop(): Promise<void> {
    this.#shutdown.abort();
    await this.#queue.onIdle();
  }
}
