import { filesOf } from "@rowgate/datagen";
import type { Task } from "./model.ts";
import { dealPaper } from "./rows/deal.ts";
import { dealDays } from "./verdicts.ts";

/** It need not be secret, as nothing is marked on it. */
const SEED = "sample";

export interface SampleFile {
  name: string;
  content: string;
}

/** Data like that which a submission is run on. */
export async function sampleOf(task: Task): Promise<SampleFile[]> {
  if (task.type === "pipeline") return [];
  return filesOf(task.type === "verdicts" ? (await dealDays(task, SEED))[0] : await dealPaper(task, SEED));
}
