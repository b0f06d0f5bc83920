import { RowgateError } from "@rowgate/core";
import type { Batch } from "@rowgate/core/monitors";
import { type Server, serverOf } from "../client/place.ts";
import type { BatchName, Submission } from "../runs/submission.ts";
import { type Environment, homeOf } from "../workspace/folder.ts";
import { openWorkspace, peekWorkspace } from "../workspace/workspace.ts";
import { localStore } from "./local-store.ts";
import type { Store } from "./store.ts";
import { keepUnsent, sendUnsent } from "./unsent.ts";

/** One run's dealings with history. Trouble there becomes a warning and costs one wait, and the run is sent later. */
export class Recorder {
  readonly warnings: string[] = [];
  readonly #environment: Environment;
  readonly #server: Server | undefined;
  #store: Store | undefined;
  #history: Batch[] | undefined;
  /** Why the history is away, if it is. */
  outage: string | undefined;
  /** The runs of earlier outages that have now been recorded. */
  caughtUp = 0;

  private constructor(environment: Environment) {
    this.#environment = environment;
    this.#server = serverOf(environment);
  }

  static async open(environment: Environment, { readOnly = false } = {}): Promise<Recorder> {
    const recorder = new Recorder(environment);
    await recorder.#attempt(() => recorder.#connect(readOnly));
    return recorder;
  }

  async #connect(readOnly: boolean): Promise<void> {
    const environment = this.#environment;
    this.#store = this.#server
      ? (await import("./shared-store.ts")).sharedStore(this.#server, environment)
      : localStore((readOnly ? peekWorkspace : openWorkspace)(environment), true);
    if (readOnly) return;
    const { sent, refusals } = await sendUnsent(homeOf(environment), this.#server?.url, this.#store);
    this.caughtUp = sent;
    this.warnings.push(...refusals);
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

  async record(submission: Submission): Promise<void> {
    await this.#attempt(() => this.#store?.record(submission, this.#history));
    if (this.outage === undefined) return;
    try {
      keepUnsent(homeOf(this.#environment), this.#server?.url, submission);
      this.warnings.push(`${this.outage}. The run waits for the next check, or for \`rowgate monitor\`.`);
    } catch {
      this.warnings.push(`${this.outage}. The run is not recorded.`);
    }
  }

  async deliver(): Promise<void> {
    await this.#attempt(async () => this.warnings.push(...((await this.#store?.deliver()) ?? [])));
  }

  close(): void {
    this.#store?.close();
  }
}
