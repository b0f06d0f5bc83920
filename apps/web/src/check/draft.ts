import { type Contract, type Problem, parseContract, RowgateError } from "@rowgate/core";

/** The contract that a text spells, or else all that is wrong with it. */
export function readDraft(text: string): { contract?: Contract; problems: readonly Problem[] } {
  try {
    return { contract: parseContract(text, "contract"), problems: [] };
  } catch (error) {
    if (error instanceof RowgateError) return { problems: error.problems };
    throw error;
  }
}
