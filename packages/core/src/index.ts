export type { CheckDefinition, ColumnDefinition, ContractDefinition } from "./contract/definition.ts";
export { defineContract, formatNameOf, isDatasetName, parseContract } from "./contract/load.ts";
export * from "./contract/model.ts";
export type { Change } from "./diff/change.ts";
export type { Answer, Database, Question, Spool, Staged, StagedColumn } from "./engine/database.ts";
export type { Files } from "./engine/deliver.ts";
export { type Delivery, gate, logicalTime, type Request, runId } from "./engine/gate.ts";
export type { Host, Progress } from "./engine/host.ts";
export { type BytesOptions, type BytesRun, gateBytes } from "./engine/in-memory.ts";
export type { Brief, Inspection, TypedSource } from "./engine/inspect.ts";
export { isTyped } from "./engine/plan.ts";
export { lookupsOf, tablesOf } from "./engine/references.ts";
export { LIMITS } from "./limits.ts";
export { looseName, nearest, suggest } from "./names.ts";
export { describePlace, type Place, type Problem, RowgateError } from "./problem.ts";
export { type Listing, reconcileSources } from "./reconcile/compare.ts";
export * from "./reconcile/reconciliation.ts";
export { branchesOf } from "./records/lay-out.ts";
export type { Source, Table } from "./records/layout.ts";
export { FILE_FORMATS, type FileFormat, FORMATS, type Format } from "./records/layout.ts";
export { LEADING_COLUMNS, needsGuard, RAW_COLUMN, unguarded } from "./records/repair.ts";
export { MODES } from "./report/publication.ts";
export { quarantineReader } from "./report/quarantined-row.ts";
export type {
  CheckResult,
  ColumnProfile,
  Example,
  Publication,
  Report,
  SourceReport,
  Status,
} from "./report/schema.ts";
export type { Choice } from "./translation/translate.ts";
export * from "./wording.ts";
