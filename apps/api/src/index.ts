// What commands use of the workspace. The server and the recorder have entries of their own, so neither loads the other.

export type { Role } from "./access/roles.ts";
export { createToken, listTokens, revokeToken } from "./access/tokens.ts";
export { describeFailures } from "./alerts/outbox.ts";
export { addReceiver, listReceivers, removeReceiver } from "./alerts/receivers.ts";
export { tryReceivers } from "./alerts/try.ts";
export type { Api } from "./app.ts";
export type { Briefing } from "./briefings/schema.ts";
export { type History, historyOf } from "./client/history.ts";
export type { Page } from "./database/paging.ts";
export type { ContractVersion, Dataset, Metrics, SchemaChanges } from "./datasets/schema.ts";
export type { ProblemBody } from "./http/problem.ts";
export type { Incident } from "./incidents/schema.ts";
export type { Coverage } from "./inference/schema.ts";
export { readManifest } from "./lineage/manifest-file.ts";
export type { Lineage } from "./lineage/schema.ts";
export type { Quarantine, QuarantinedRow } from "./quarantine/schema.ts";
export { Recorder } from "./recording/recorder.ts";
export { makeRound } from "./round.ts";
export { prune } from "./runs/prune.ts";
export type { Run, RunDetail, RunStatus } from "./runs/schema.ts";
export { backUp } from "./workspace/backup.ts";
export { openWorkspace, peekWorkspace, type Workspace } from "./workspace/workspace.ts";
