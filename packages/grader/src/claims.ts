import type { Score } from "./score.ts";

export const FIGURES = ["rows", "flagged", "precision", "recall", "f1"] as const;
type Figure = (typeof FIGURES)[number];

/** What a validator says of its own work. */
export type Claims = Partial<Record<Figure, number>>;

export interface Claim {
  figure: Figure;
  claimed: number;
  actual: number;
  holds: boolean;
}

/** A score may be rounded, to two places or more, but not up to a perfect one. For a count that means equal. */
function isFair(claimed: number, actual: number): boolean {
  const places = Math.max(2, String(claimed).split(".")[1]?.length ?? 0);
  // Another order of the same arithmetic changes the last digits.
  const slack = claimed === 1 ? 0 : 0.5 / 10 ** places;
  return Math.abs(claimed - actual) <= slack + 1e-9;
}

export function checkClaims(claims: Claims, score: Score): Claim[] {
  return FIGURES.flatMap((figure) => {
    const [claimed, actual] = [claims[figure], score[figure]];
    return claimed === undefined ? [] : { figure, claimed, actual, holds: isFair(claimed, actual) };
  });
}
