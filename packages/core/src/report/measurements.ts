// What an engine finds out about a batch. The judge needs nothing else of it.

import type { Answer } from "../engine/database.ts";
import type { Sketch } from "../profile/sketch.ts";
import type { Reconciliation } from "../reconcile/reconciliation.ts";
import type { SourceReport } from "./schema.ts";

/** Of some well-formed records. Fields count through the contract's columns and then its derived ones. */
export interface Population {
  rows: number;
  /** For each field, and after them for each extra column that is kept. */
  sketches: Sketch[];
  /** Exact, for the fields whose `distinct_count` a rule asks for. */
  distinct: Map<number, number>;
}

export interface RowOutcome {
  failed: number;
  notEvaluated: number;
  hint?: string;
}

export interface Structure {
  /** The contract's columns that the source lacks, by position. */
  absent: Set<number>;
  doubled: { column: string; headers: string[] }[];
  /** As clean output names them. */
  extras: string[];
  /** The source's columns whose place a derived one takes. */
  replaced: string[];
}

export interface Measurements {
  source: SourceReport;
  structure: Structure;
  repair: boolean;
  received: number;
  quarantined: number;
  /** By id, for each row check that ran. */
  outcomes: Map<string, RowOutcome>;
  wellFormed: Population;
  /** Present if some rule is `over: clean`. */
  clean?: Population;
  /** By id, for each of those checks that ran. */
  answers?: Map<string, Answer>;
  reconciliations?: Map<string, Reconciliation>;
}
