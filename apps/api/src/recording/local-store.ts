import { describeFailures, sendOutbox } from "../alerts/outbox.ts";
import { readHistory } from "../runs/batches.ts";
import { recordRun } from "../runs/record.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Store } from "./store.ts";

export function localStore(workspace: Workspace, trusted: boolean): Store {
  return {
    read: async (batch) => readHistory(workspace.db, batch),
    record: async (submission, history) => void recordRun(workspace, submission, { now: Date.now(), trusted, history }),
    deliver: async () => describeFailures(await sendOutbox(workspace)),
    close: workspace.close,
  };
}
