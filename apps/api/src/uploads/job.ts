import type { ColumnProfile, Problem } from "@rowgate/core";

export interface Companion {
  table: string;
  path: string;
  /** The columns that the check may see, unless it may be given the whole file. */
  only?: Pick<ColumnProfile, "name" | "type">[];
}

/** What the server tells the process that checks an upload. */
export interface Job {
  /** The contract's text. */
  contract: string;
  source: string;
  name: string;
  out: string;
  companions: Companion[];
  at?: string;
  trusted: boolean;
}

/** What it may be told instead. Neither records anything. `isClean` says that the source is a run's clean rows. */
export type Study = Omit<Job, "contract" | "trusted"> &
  (
    | { task: "infer"; dataset?: string; encoding?: string; ai: boolean }
    | { task: "coverage"; contract: string; isClean: boolean }
  );

/** What it answers: `checked` once only recording is left, and then one of the others. */
export type Answer = { checked: true } | { run: string } | { studied: object } | { problems: Problem[] };
