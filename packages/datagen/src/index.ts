export type { Gap } from "./batch.ts";
export * from "./choices.ts";
export * from "./generate.ts";
export type { HistoryTruth } from "./history/history.ts";
export { type DayInMemory, type ScriptedDay, scriptedHistory } from "./history/scripted.ts";
export { type BatchOptions, type HistoryOptions, type Subject, wholeNumber } from "./options.ts";
export { CONTRACT_FILE } from "./output/names.ts";
export { freshSeed, Random, type Seed } from "./random/random.ts";
export type { Defect, Kind, Mismatch, Truth } from "./truth.ts";
