import { generateBatch } from "@rowgate/datagen";
import type { FlaggingTask } from "../model.ts";
import { historyPaper } from "./history.ts";
import type { Paper } from "./paper.ts";

/** The same seed gives the same paper, which does not hold it. */
export async function dealPaper(task: FlaggingTask, seed: string): Promise<Paper> {
  if (task.type === "history") return historyPaper(task, seed);
  const { name, format, batch, contract, companions, truth } = await generateBatch(task.scenario, { seed });
  return { name, format, batch, contract, companions, truth };
}
