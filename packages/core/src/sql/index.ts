// What an engine that works in SQL needs of the core.

export type { RowCheck } from "../engine/checklist.ts";
export { FIRST_COPY } from "../engine/explain.ts";
export { EXAMPLES_KEPT } from "../engine/ledger.ts";
export { describeSource, structureOf } from "../engine/measure.ts";
export { absentColumns, countedKeys, keptExtras, type Plan, planFor } from "../engine/plan.ts";
export { type Lookup, readReferences } from "../engine/references.ts";
export { cleanColumns, stage } from "../engine/stage.ts";
export { IS_ERROR, wordFailures } from "../engine/word-failures.ts";
export { horizonsOf } from "../profile/horizon.ts";
export { SAMPLED, type Sketch } from "../profile/sketch.ts";
export { FEW_VALUES } from "../profile/variety.ts";
export { UNBOUND } from "../records/binding.ts";
export { layOutTable } from "../records/lay-out.ts";
export type { Measurements, Population } from "../report/measurements.ts";
export { parseValue } from "../spelling/value.ts";
export { tidied } from "./cells.ts";
export { type Dialect, Inexpressible } from "./dialect.ts";
export { DUCKDB } from "./duckdb.ts";
export { Printer } from "./printer.ts";
export { scriptOf } from "./script.ts";
export { SPARK } from "./spark.ts";
export type { Term } from "./term.ts";
export { hasSql, type Statement, Verdicts } from "./verdicts.ts";
