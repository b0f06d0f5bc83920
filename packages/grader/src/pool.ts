import { sum } from "@rowgate/core/values";
import type { Grade } from "./grade.ts";
import { recallByKind } from "./kinds.ts";
import { type Counts, scoreOf } from "./score.ts";

/** Adds up the counts of several batches, and scores them together. `feedback` is on the `worst`. */
export function pool(grades: readonly Omit<Grade, "claims">[], min_f1: number) {
  const total = (count: keyof Counts) => sum(grades.map((grade) => grade[count]));
  const score = scoreOf({
    true_positives: total("true_positives"),
    false_positives: total("false_positives"),
    false_negatives: total("false_negatives"),
    true_negatives: total("true_negatives"),
  });
  const least = Math.min(...grades.map(({ f1 }) => f1));
  const worst = grades.findIndex(({ f1 }) => f1 === least);
  return {
    passed: score.f1 >= min_f1,
    min_f1,
    ...score,
    kinds: recallByKind(grades.flatMap(({ kinds }) => kinds)),
    feedback: grades[worst].feedback,
    worst,
  };
}
