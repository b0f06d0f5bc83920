import type { History } from "@rowgate/api";
import { RowgateError } from "@rowgate/core";

export const HOW_TO_START = "`rowgate check SOURCE --contract FILE` records one.";

export async function latestRun(history: History, dataset?: string): Promise<string> {
  const [latest] = (await history.runs({ dataset, limit: 1 })).items;
  if (latest) return latest.id;
  throw new RowgateError({ message: "there is no run yet", hint: HOW_TO_START });
}
