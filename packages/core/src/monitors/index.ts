export { type Batch, batchOf, type ColumnSummary, type Profile } from "./batch.ts";
export type { Band, Finding, SchemaChange } from "./finding.ts";
export { judgeFreshness } from "./freshness.ts";
export { historySlices, type Slice } from "./history.ts";
export { expectedRows, judgeBatch, replay, type Verdict } from "./judge.ts";
export { schemaChanges } from "./schema.ts";
export { type Monitor, type MonitorSettings, monitorOf, SIGNALS, type Signal, type Sla } from "./settings.ts";
