// An entry of its own, so that commands on the history do not load the grader.

export type { Result, Submission } from "@rowgate/grader/exercises";
export { type Course, courseOf } from "./client.ts";
export { gradeOnServer, type RemoteTrial } from "./remote-trial.ts";
export type * from "./schema.ts";
