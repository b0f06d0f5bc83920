import type { Kind, Truth } from "@rowgate/datagen";

export const EXAMPLES = 5;

export interface KindScore extends Omit<Kind, "description"> {
  description?: string;
  /** How many rows have it. */
  rows: number;
  caught: number;
  recall: number;
}

export interface KindTally extends Omit<KindScore, "recall"> {
  /** The first few. */
  missed: number[];
}

/** Each kind that the batch has, in the order in which the truth describes them. */
export function tallyKinds(flagged: Uint8Array, { defects, kinds = [] }: Truth): KindTally[] {
  const tallies = new Map(kinds.map((kind): [string, KindTally] => [kind.kind, emptyTally(kind)]));
  // A user's own truth may list a row for each column that has the defect.
  const lastRows = new Map<string, number>();
  for (const { row, kind, column } of defects.toSorted((a, b) => a.row - b.row)) {
    if (lastRows.get(kind) === row) continue;
    lastRows.set(kind, row);
    let tally = tallies.get(kind);
    if (!tally) {
      tally = emptyTally({ kind, column });
      tallies.set(kind, tally);
    }
    tally.rows++;
    if (flagged[row]) tally.caught++;
    else if (tally.missed.length < EXAMPLES) tally.missed.push(row);
  }
  return [...tallies.values()].filter(({ rows }) => rows > 0);
}

function emptyTally(kind: Omit<KindTally, "rows" | "caught" | "missed">): KindTally {
  return { ...kind, rows: 0, caught: 0, missed: [] };
}

/** Adds up the tallies of each kind, which may come from many batches. */
export function recallByKind(tallies: readonly Omit<KindScore, "recall">[]): KindScore[] {
  const scores = new Map<string, KindScore>();
  for (const { kind, column, description, ...tally } of tallies) {
    const earlier = scores.get(kind);
    const [rows, caught] = [tally.rows + (earlier?.rows ?? 0), tally.caught + (earlier?.caught ?? 0)];
    scores.set(kind, { kind, column, description, rows, caught, recall: caught / rows });
  }
  return [...scores.values()];
}
