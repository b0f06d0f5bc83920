import { chmodSync, constants, copyFileSync, rmSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { scratchFolder } from "@rowgate/connectors/scratch";
import { RowgateError } from "@rowgate/core";
import type { Batch } from "@rowgate/core/monitors";
import { type Server, serverOf } from "../client/place.ts";
import { lineageEndpoint } from "../lineage/endpoint.ts";
import { QUARANTINE_FILE } from "../runs/kept-files.ts";
import type { BatchName, Submission } from "../runs/submission.ts";
import { type Environment, homeOf, makeIncoming, sweepIncoming } from "../workspace/folder.ts";
import type { Store } from "./store.ts";
import { keepUnsent, sendUnsent } from "./unsent.ts";

/** One run's dealings with history. Trouble there becomes a warning and costs one wait, and the run is sent later. */
export class Recorder {
  /** Why the history is away, if it is. */
  outage: string | undefined;
  /** The runs of earlier outages that have now been recorded. */
  caughtUp = 0;
  readonly #warnings: string[] = [];
  readonly #home: string;
  readonly #server: Server | undefined;
  #store: Store | undefined;
  #history: Batch[] | undefined;
  #quarantine: string | undefined;
  #syncing: Promise<void> | undefined;
  #ending: "unused" | "recorded" | "waiting" | "lost" = "unused";

  /** Settings that can never work are refused here, before the batch is touched. */
  private constructor(environment: Environment) {
    this.#home = homeOf(environment);
    this.#server = serverOf(environment);
    lineageEndpoint(environment);
  }

  /** Unless it is `readOnly`, it first records the runs that have been waiting, so that they count as history. */
  static async open(environment: Environment, { readOnly = false, trusted = true } = {}): Promise<Recorder> {
    const recorder = new Recorder(environment);
    const server = recorder.#server;
    await recorder.#attempt(async () => {
      recorder.#store = server
        ? (await import("./shared-store.ts")).sharedStore(server, environment, { readOnly })
        : (await import("./local-store.ts")).localStore(environment, { readOnly, trusted });
      if (readOnly) return;
      sweepIncoming(recorder.#home);
      const { sent, refusals } = await sendUnsent(recorder.#home, server?.url, recorder.#store);
      recorder.caughtUp = sent;
      recorder.#warnings.push(...refusals);
    });
    return recorder;
  }

  async #attempt(work: () => Promise<unknown> | undefined): Promise<void> {
    if (this.outage !== undefined) return;
    try {
      await work();
    } catch (error) {
      this.outage = error instanceof RowgateError ? error.problems[0].message : `the history failed: ${error}`;
    }
  }

  /** Nothing, if the history is away. */
  async read(batch: BatchName): Promise<Batch[] | undefined> {
    await this.#attempt(async () => {
      this.#history = await this.#store?.read(batch);
    });
    return this.#history;
  }

  /** It is a copy, since a link would change when someone mends the original in place. */
  copyQuarantine(path: string): void {
    try {
      const isLocal = !this.#server && this.outage === undefined;
      const folder = isLocal ? makeIncoming(this.#home) : scratchFolder();
      this.#quarantine = join(folder, QUARANTINE_FILE);
      copyFileSync(path, this.#quarantine, constants.COPYFILE_FICLONE);
      chmodSync(this.#quarantine, 0o600);
      // To append nothing syncs it, so that no power cut leaves a recorded run with half of its quarantine.
      if (isLocal)
        this.#syncing = appendFile(this.#quarantine, "", { flush: true }).catch((error) => this.#lose(error));
    } catch (error) {
      this.#lose(error);
    }
  }

  #lose(error: unknown): void {
    this.#dropCopy();
    this.#warnings.push(`the history does not keep this run's quarantine: ${error}`);
  }

  #dropCopy(): void {
    if (this.#quarantine) rmSync(dirname(this.#quarantine), { recursive: true, force: true });
    this.#quarantine = undefined;
  }

  async record(run: Omit<Submission, "quarantine">): Promise<void> {
    await this.#syncing;
    const submission = { ...run, quarantine: run.outcome.status === "failed" ? undefined : this.#quarantine };
    await this.#attempt(() => this.#store?.record(submission, this.#history));
    this.#ending = "recorded";
    if (this.outage === undefined) return;
    try {
      keepUnsent(this.#home, this.#server?.url, submission);
      this.#ending = "waiting";
    } catch {
      this.#ending = "lost";
    }
  }

  /** Sends the alerts that are due, closes the history, and gives all that the user should be warned of. */
  async finish(): Promise<string[]> {
    if (this.#ending === "recorded")
      await this.#attempt(async () => this.#warnings.push(...((await this.#store?.deliver()) ?? [])));
    this.close();
    const sequel = {
      unused: "",
      recorded: "",
      waiting: ". The run waits for the next check, or for `rowgate monitor`.",
      lost: ". The run is not recorded.",
    }[this.#ending];
    return this.outage === undefined ? this.#warnings : [...this.#warnings, `${this.outage}${sequel}`];
  }

  close(): void {
    this.#dropCopy();
    this.#store?.close();
  }
}
