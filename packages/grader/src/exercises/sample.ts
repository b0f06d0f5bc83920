import { companionFile } from "@rowgate/datagen";
import type { Task } from "./model.ts";
import { dealPaper } from "./rows/deal.ts";
import type { Paper } from "./rows/paper.ts";
import { dealDays } from "./verdicts.ts";

/** It need not be secret, as nothing is marked on it. */
const SEED = "sample";

export interface SampleFile {
  name: string;
  content: string;
}

function filesOf({ name, batch, companions }: Pick<Paper, "name" | "batch" | "companions">): SampleFile[] {
  const tables = Object.entries(companions).map(([table, content], i) => ({ name: companionFile(table, i), content }));
  return [{ name, content: batch }, ...tables];
}

/** Data like that which a submission is run on. */
export async function sampleOf(task: Task): Promise<SampleFile[]> {
  if (task.type === "pipeline") return [];
  return filesOf(task.type === "verdicts" ? (await dealDays(task, SEED))[0] : await dealPaper(task, SEED));
}
