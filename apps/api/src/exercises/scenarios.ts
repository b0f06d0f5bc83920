import { generateBatch, type Kind } from "@rowgate/datagen";
import { SCENARIO_ASSIGNMENTS } from "@rowgate/grader/exercises";
import type { Scenario } from "./schema.ts";

const inWords = (kinds: readonly Kind[] = []) =>
  kinds.map(({ kind, column, description }) => ({ kind, column, description }));

/** Its rules are given in words, since a scenario's contract is the solution of an exercise. */
export function listScenarios(): Promise<Scenario[]> {
  return Promise.all(
    SCENARIO_ASSIGNMENTS.map(async ({ slug, title, about, task }) => {
      const { truth, companions } = await generateBatch(task.scenario, { rows: 1 });
      return {
        slug,
        name: title,
        about,
        tables: Object.keys(companions),
        defects: inWords(truth.kinds),
        decoys: inWords(truth.decoys),
      };
    }),
  );
}
