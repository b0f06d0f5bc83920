import type { Field } from "./field.ts";

interface Evident {
  field: Field;
  /** Why it is proposed. It quotes no value of a personal column. */
  evidence: string;
  /** If it flags a greater share of the whole source's rows, the sample misled, and it is dropped. */
  tolerance: number;
}

/** A key of a column. */
export interface KeyProposal extends Evident {
  key: string;
  value: string | number | boolean | readonly (string | number)[];
  /** The values that this rule shows to be dirt, however often they come. */
  strays?: ReadonlySet<string>;
}

/** A check across columns. `field` is the one that follows from the others. */
export interface CheckProposal extends Evident {
  name: string;
  expect: string;
  /** The column that `field` may not come before, if that is what it expects. */
  after?: Field;
}

export type Proposal = KeyProposal | CheckProposal;

/** As a report names it. */
export function idOf(proposal: Proposal): string {
  return "expect" in proposal ? proposal.name : `${proposal.field.name}.${proposal.key}`;
}

/** Allows for the luck of a sample in which so many rows did not fit. */
export function toleranceFor(misfits: number, { rows }: Field): number {
  return (2 * misfits + 5) / rows;
}

/** Fewer values than this show no more than a type. */
export const FEWEST_VALUES = 10;
