// Only the examiner's processes load QuickJS, so nothing here may import `mark.ts`.

export { LIMITS } from "../sandbox/limits.ts";
export { Examiner } from "./examiner/examiner.ts";
export { readExercises } from "./folder.ts";
export {
  type Assignment,
  acceptedBy,
  barOf,
  type Exercise,
  type FlaggingTask,
  isFlagging,
  SOURCE_FILES,
  type SourceKind,
  type Submission,
} from "./model.ts";
export { STEPS } from "./pipeline/design.ts";
export { type Result, ROUNDS } from "./result.ts";
export { dealPaper } from "./rows/deal.ts";
export type { Paper } from "./rows/paper.ts";
export { scoreAnswers } from "./rows/score.ts";
export { type SampleFile, sampleOf } from "./sample.ts";
export { SCENARIO_ASSIGNMENTS, SCENARIO_PREFIX } from "./scenarios.ts";
export { readTrack } from "./track.ts";
export { type Verification, verifyExercise } from "./verify.ts";
