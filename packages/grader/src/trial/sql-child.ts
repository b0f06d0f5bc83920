// A process that runs a validator's query on one batch after another.

import { type Problem, RowgateError } from "@rowgate/core";
import { startWatchdog } from "../exercises/examiner/watch.ts";
import { flagByQuery } from "../query.ts";
import type { Challenge } from "./trial.ts";

export interface Order {
  sql: string;
  challenge: Challenge;
  /** For its temporary files, which it cannot remove if it is killed. */
  folder: string;
}

export type Reply = { rows: number[] } | { problems: readonly Problem[] };

async function replyTo({ sql, challenge, folder }: Order): Promise<Reply> {
  process.env.TMPDIR = folder;
  try {
    return { rows: [...(await flagByQuery(sql, challenge, {})).keys()] };
  } catch (error) {
    if (error instanceof RowgateError) return { problems: error.problems };
    throw error;
  }
}

startWatchdog(Infinity);
process.on("message", async (order: Order) => process.send?.(await replyTo(order)));
