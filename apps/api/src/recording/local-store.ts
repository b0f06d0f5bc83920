import { describeFailures, sendOutbox } from "../alerts/outbox.ts";
import { readHistory } from "../runs/batches.ts";
import { recordRun } from "../runs/record.ts";
import type { Environment } from "../workspace/folder.ts";
import { openWorkspace, peekWorkspace } from "../workspace/workspace.ts";
import type { Store } from "./store.ts";

export function localStore(
  environment: Environment,
  { readOnly, trusted }: { readOnly: boolean; trusted: boolean },
): Store {
  const workspace = (readOnly ? peekWorkspace : openWorkspace)(environment);
  return {
    read: async (batch) => readHistory(workspace.db, batch),
    record: async (submission, history) => void recordRun(workspace, submission, { now: Date.now(), trusted, history }),
    deliver: async () => describeFailures(await sendOutbox(workspace)),
    close: workspace.close,
  };
}
