/** One injected defect. A row may have several. */
export interface Defect {
  /** Counted from 0, without the header. */
  row: number;
  kind: string;
  /** Absent when the defect is in the record as a whole. */
  column?: string;
}

/** A kind of defect or decoy. */
export interface Kind {
  kind: string;
  column?: string;
  /** What is wrong with such a row or, for a decoy, why it is right. */
  description: string;
  /** For a duplicate: which of the two rows are bad. */
  copies?: "both" | "later";
}

/** Leaves out whatever else a definition holds. */
export function kindOf({ kind, column, description, copies }: Kind): Kind {
  return { kind, column, description, copies };
}

/** One place where a companion table disagrees with the batch. */
export interface Mismatch {
  /** The row that it is about, unless the batch has none. That row is not bad. */
  row?: number;
  /** The keys whose counts or sums it makes differ. */
  keys: string[];
  /** What it adds to the companion's total, exactly. */
  by: string;
}

/** A kind of defect of the batch as a whole. Both tables have their key in `column`. */
export interface MismatchKind extends Kind {
  table: string;
  column: string;
}

/** `truth.json`: the ledger of what was injected. It never holds the seed. */
export interface Truth {
  format: 1;
  rows: number;
  defects: Defect[];
  kinds?: Kind[];
  /** Clean rows that only look wrong. */
  decoys?: (Kind & { rows: number[] })[];
  /** Why the batch does not reconcile. */
  mismatches?: (MismatchKind & { cases: Mismatch[] })[];
}
