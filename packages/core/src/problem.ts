/** A position in a file, counted from 1. */
export interface Place {
  file: string;
  line?: number;
  column?: number;
}

/** What is wrong, where, and what to do about it. */
export interface Problem {
  message: string;
  hint?: string;
  place?: Place;
}

/** The reason a run could not happen: a faulty contract, an unreadable source, a full disk. */
export class RowgateError extends Error {
  override readonly name = "RowgateError";
  readonly problems: readonly Problem[];

  constructor(problems: Problem | Problem[], options?: ErrorOptions) {
    const all = [problems].flat();
    super(all.map(describeProblem).join("\n"), options);
    this.problems = all;
  }
}

export function describePlace({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
}

function describeProblem({ message, hint, place }: Problem): string {
  return `${place ? `${describePlace(place)}  ` : ""}${message}${hint ? `\n  ${hint}` : ""}`;
}
