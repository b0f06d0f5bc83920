export type { CheckDefinition, ColumnDefinition, ContractDefinition } from "./contract/definition.ts";
export { defineContract, parseContract } from "./contract/load.ts";
export * from "./contract/model.ts";
export { LIMITS } from "./limits.ts";
export { describePlace, type Place, type Problem, RowgateError } from "./problem.ts";
export { FORMATS, type Format } from "./records/layout.ts";
export type { CheckResult, ColumnProfile, Example, Report, SourceReport, Status } from "./report/schema.ts";
export * from "./wording.ts";
