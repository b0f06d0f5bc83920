import { SCENARIOS } from "@rowgate/datagen/choices";
import type { Assignment } from "./model.ts";

export const SCENARIO_PREFIX = "scenario-";

/** Each scenario, for people who want a score and no lesson. */
export const SCENARIO_ASSIGNMENTS = Object.entries(SCENARIOS).map(([scenario, about]) => ({
  ...({
    slug: SCENARIO_PREFIX + scenario,
    title: scenario,
    task: { type: "rows", scenario, min_f1: 0.9, must_catch: [], must_spare: [], lessons: {} },
  } satisfies Assignment),
  about,
}));
