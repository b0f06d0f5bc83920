import { type Problem, RowgateError } from "@rowgate/core";

export type RejectionStatus = 400 | 401 | 403 | 404 | 409 | 413 | 415 | 422 | 429 | 503;

/** A user's error that knows its HTTP status. To the command line it is a `RowgateError` like any other. */
export class Rejection extends RowgateError {
  readonly status: RejectionStatus;
  override readonly problems: readonly (Problem & { field?: string })[];

  constructor(status: RejectionStatus, ...problems: (Problem & { field?: string })[]) {
    super(problems);
    this.status = status;
    this.problems = problems;
  }
}
