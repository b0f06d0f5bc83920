import type { Batch } from "@rowgate/core/monitors";
import type { BatchName, Submission } from "../runs/submission.ts";

/** Where runs are recorded: the workspace's own database, or a shared server. */
export interface Store {
  /** The batches that the monitors judge this one against. */
  read(batch: BatchName): Promise<Batch[]>;
  /** `history` is what `read` gave, if it was asked. */
  record(submission: Submission, history?: readonly Batch[]): Promise<void>;
  /** Sends the alerts that are due, and gives a sentence for each receiver that did not take them. */
  deliver(): Promise<string[]>;
  close(): void;
}
