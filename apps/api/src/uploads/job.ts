import type { Problem } from "@rowgate/core";

/** What the server tells the process that checks an upload. */
export interface Job {
  /** The contract's text. */
  contract: string;
  source: string;
  name: string;
  out: string;
  with: Record<string, string>;
  at?: string;
  trusted: boolean;
}

/** What it answers: `checked` once only recording is left, and then one of the others. */
export type Answer = { checked: true } | { run: string } | { problems: Problem[] };
