// Apart from the package's main entry, so that a check loads none of it.

export { type Coverage, type CoverageRequest, type Gap, measureCoverage } from "../coverage/coverage.ts";
export { DEFECT_KINDS } from "../coverage/defects.ts";
export type { Adviser } from "./advice.ts";
export { inferBytes } from "./in-memory.ts";
export { type Inference, type InferRequest, inferContract } from "./infer.ts";
