import { code, printScore, RowgateError } from "@rowgate/core";
import type { Truth } from "@rowgate/datagen";
import { type Claim, type Claims, checkClaims } from "./claims.ts";
import { feedbackOn } from "./feedback.ts";
import { Flags } from "./flags.ts";
import { type KindScore, recallByKind, tallyKinds } from "./kinds.ts";
import { countsOf, type Score, scoreOf } from "./score.ts";

export interface GradeOptions {
  /** The least F1 that passes: 0.9 by default. */
  minF1?: number;
  /** These are recomputed, and a false one fails. */
  claims?: Claims;
}

export interface Grade extends Score {
  passed: boolean;
  min_f1: number;
  /** Recall by kind of defect. */
  kinds: KindScore[];
  claims: Claim[];
  /** What to mend, a sentence or two each. */
  feedback: string[];
}

export function barOf({ minF1 = 0.9 }: GradeOptions): number {
  if (typeof minF1 === "number" && minF1 >= 0 && minF1 <= 1) return minF1;
  throw new RowgateError({ message: "`minF1` must be a number from 0 to 1" });
}

function falseClaim({ figure, claimed, actual }: Claim): string {
  const shown = Number.isInteger(actual) ? actual : printScore(actual, claimed);
  return `The report claims that ${code(figure)} is ${claimed}, but it is ${shown}.`;
}

/** Scores the rows that a validator flagged, counted from 0, against the truth of their batch. */
export function gradeRows(rows: Flags | Iterable<unknown>, truth: Truth, options: GradeOptions = {}): Grade {
  const min_f1 = barOf(options);
  const { marks: flagged } = rows instanceof Flags ? rows : Flags.of(rows, truth.rows);
  const bad = new Uint8Array(truth.rows);
  for (const { row } of truth.defects) bad[row] = 1;

  const score = scoreOf(countsOf(flagged, bad));
  const kinds = tallyKinds(flagged, truth);
  const claims = checkClaims(options.claims ?? {}, score);
  const untrue = claims.filter(({ holds }) => !holds);
  return {
    passed: score.f1 >= min_f1 && untrue.length === 0,
    min_f1,
    ...score,
    kinds: recallByKind(kinds),
    claims,
    feedback: [...untrue.map(falseClaim), ...feedbackOn({ flagged, score, kinds, truth })],
  };
}
