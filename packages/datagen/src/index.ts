export { BATCH_FORMATS, type BatchFormat, type Gap } from "./batch.ts";
export * from "./generate.ts";
export type { HistoryTruth } from "./history/history.ts";
export { MOST_DAYS, MOST_ROWS } from "./limits.ts";
export type { BatchOptions, HistoryOptions, Subject } from "./options.ts";
export { CONTRACT_FILE, companionFile } from "./output/names.ts";
export { freshSeed, Random, type Seed } from "./random/random.ts";
export { isScenario, SCENARIOS, type ScenarioName } from "./scenarios/names.ts";
export type { Defect, Kind, Truth } from "./truth.ts";
