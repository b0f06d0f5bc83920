import { historyOf } from "@rowgate/api";
import { RowgateError } from "@rowgate/core";
import type { Pair } from "@rowgate/core/diff";
import { environmentFor } from "../../history.ts";
import { warn } from "../../terminal/output.ts";

export interface Consumer {
  name: string;
  owner?: string;
}

/** Those that either version lists, and all that the lineage has downstream, nearest first. */
export async function consumersOf(tables: readonly Pair[], server: string | undefined): Promise<Consumer[]> {
  const declared = tables.flatMap(({ old, now }) => (old ? [...old.downstream, ...(now?.downstream ?? [])] : []));
  const consumers = new Map<string, Consumer>(declared.map((name) => [name, { name }]));
  for (const { old } of tables) {
    for (const consumer of old ? await downstreamOf(old.dataset, server) : []) consumers.set(consumer.name, consumer);
  }
  return [...consumers.values()];
}

async function downstreamOf(dataset: string, server: string | undefined): Promise<Consumer[]> {
  try {
    const { nodes } = await historyOf(environmentFor(server)).lineage(dataset);
    return nodes
      .filter(({ kind, downstream }) => downstream && (kind === "dataset" || kind === "consumer"))
      .sort((a, b) => Number(a.downstream) - Number(b.downstream))
      .map(({ id, owner }) => ({ name: id, owner: owner ?? undefined }));
  } catch (error) {
    if (!(error instanceof RowgateError)) throw error;
    // The verdict does not depend on who the consumers are, and a dataset that was never checked has no lineage.
    if (!("status" in error && error.status === 404)) warn(`the lineage was not read: ${error.problems[0].message}`);
    return [];
  }
}
