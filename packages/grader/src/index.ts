export type { Claim, Claims } from "./claims.ts";
export { parseFlagged } from "./files/flagged.ts";
export { type GradeFileOptions, gradeFile } from "./files/grade-file.ts";
export { Flags } from "./flags.ts";
export { type Grade, type GradeOptions, gradeRows } from "./grade.ts";
export type { KindScore } from "./kinds.ts";
export { type CommandOptions, commandValidator } from "./trial/command.ts";
export { sqlValidator } from "./trial/sql.ts";
export {
  type Challenge,
  gradeValidator,
  type Trial,
  type TrialBatch,
  type TrialOptions,
  trialOf,
  type Validator,
} from "./trial/trial.ts";
