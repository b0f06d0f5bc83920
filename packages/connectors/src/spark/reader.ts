import type { Term } from "@rowgate/core/sql";

/** How a column's fields become its values. What it needs to know of them all, it learns in one survey. */
export interface Reader {
  /** As `inSteps` takes them. */
  steps: string[][];
  /** Aggregates of the survey, by name. */
  survey: Record<string, string>;
  /** Throws if Spark cannot read the column as the vector engine would. */
  finish(found: (name: string) => number): Reading;
}

export interface Reading {
  /** Null where the cell is missing or rejected. */
  value: Term;
  /** As clean output has it, if otherwise. */
  output?: string;
  /** The condition that the cell is not of its type, unless none can be. */
  rejected?: string;
}

/**
 * Always true. Spark moves a filter below the steps that it reads, and writes them out again in it, which doubles its
 * size with each step. It moves none past an expression that it takes to be unpredictable.
 */
export const BARRIER = "spark_partition_id() >= 0";

/** Text that stands for itself in a pattern. */
export function verbatim(text: string): string {
  return text.replace(/[^a-z\d]/giu, (character) => `\\x{${character.codePointAt(0)?.toString(16)}}`);
}
