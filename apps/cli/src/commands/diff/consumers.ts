import { historyOf } from "@rowgate/api";
import { type Contract, RowgateError } from "@rowgate/core";
import { environmentFor } from "../../history.ts";
import { warn } from "../../terminal/output.ts";

export interface Consumer {
  name: string;
  owner?: string;
}

/** Those that either version lists, and all that the lineage has downstream, nearest first. */
export async function consumersOf(old: Contract, now: Contract, server: string | undefined): Promise<Consumer[]> {
  const consumers = new Map<string, Consumer>([...old.downstream, ...now.downstream].map((name) => [name, { name }]));
  try {
    const { nodes } = await historyOf(environmentFor(server)).lineage(old.dataset);
    const below = nodes.filter(({ kind, downstream }) => downstream && (kind === "dataset" || kind === "consumer"));
    for (const { id, owner } of below.sort((a, b) => Number(a.downstream) - Number(b.downstream))) {
      consumers.set(id, { name: id, owner: owner ?? undefined });
    }
  } catch (error) {
    if (!(error instanceof RowgateError)) throw error;
    // The verdict does not depend on who the consumers are, and a dataset that was never checked has no lineage.
    if (!("status" in error && error.status === 404)) warn(`the lineage was not read: ${error.problems[0].message}`);
  }
  return [...consumers.values()];
}
