export type { Companions } from "./companions.ts";
export { readContract } from "./contract.ts";
export { maskParquet } from "./duckdb/mask-parquet.ts";
export { attempt, failure } from "./files/failure.ts";
export type { OutputFiles } from "./files/outputs.ts";
export { type Input, nameOf } from "./files/source.ts";
export { type FileRun, type GateOptions, gateFile } from "./gate-file.ts";
export { gateObjects, type ObjectsRun, type Quarantined } from "./gate-objects.ts";
export { type ReconcileOptions, reconcile } from "./reconcile.ts";
