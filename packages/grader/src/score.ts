export interface Counts {
  /** Bad rows that were flagged. */
  true_positives: number;
  /** Clean rows that were flagged. */
  false_positives: number;
  /** Bad rows that were missed. */
  false_negatives: number;
  true_negatives: number;
}

export interface Score extends Counts {
  rows: number;
  bad: number;
  flagged: number;
  precision: number;
  recall: number;
  f1: number;
}

/** Both have a 1 for each row that they hold. */
export function countsOf(flagged: Uint8Array, bad: Uint8Array): Counts {
  const cells = [0, 0, 0, 0];
  for (let row = 0; row < bad.length; row++) cells[2 * bad[row] + flagged[row]]++;
  const [true_negatives, false_positives, false_negatives, true_positives] = cells;
  return { true_positives, false_positives, false_negatives, true_negatives };
}

/** Flagging nothing scores 0, or 1 if nothing is bad. */
export function scoreOf(counts: Counts): Score {
  const { true_positives: caught, false_positives, false_negatives, true_negatives } = counts;
  const [bad, flagged] = [caught + false_negatives, caught + false_positives];
  return {
    precision: flagged > 0 ? caught / flagged : Number(bad === 0),
    recall: bad > 0 ? caught / bad : 1,
    // One division, so that a score of exactly 9/10 meets a bar of 0.9.
    f1: bad + flagged > 0 ? (2 * caught) / (bad + flagged) : 1,
    rows: bad + false_positives + true_negatives,
    bad,
    flagged,
    ...counts,
  };
}
