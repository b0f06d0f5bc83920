// A loaded contract is plain data, so it can be sent to a thread, stored, or printed in another language.

import type { Expression } from "../expression/tree.ts";
import type { MonitorSettings } from "../monitors/settings.ts";
import type { NamedFormat } from "../rules/formats.ts";
import type { Decimal } from "../values/decimal.ts";
import type { ColumnType } from "../values/types.ts";
import type { LetterCase } from "../vector/letter-case.ts";

export const ACTIONS = ["warn", "quarantine", "block"] as const;
export type Action = (typeof ACTIONS)[number];

export const DIMENSIONS = ["completeness", "uniqueness", "validity", "consistency", "timeliness", "accuracy"] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export const EXTRA_COLUMNS = ["keep", "warn", "drop", "block"] as const;

export const COLUMN_METRICS = [
  "null_count",
  "null_rate",
  "distinct_count",
  "min",
  "max",
  "sum",
  "mean",
  "stddev",
] as const;
export type ColumnMetric = (typeof COLUMN_METRICS)[number];

export interface Contract extends MonitorSettings {
  /** As it was written, which is what history keeps as a version. */
  text: string;
  dataset: string;
  description?: string;
  owner?: string;
  upstream: string[];
  downstream: string[];
  encoding?: string;
  /** A share is a fraction of 1. */
  maxQuarantined: { rows: number } | { share: Decimal };
  extraColumns: (typeof EXTRA_COLUMNS)[number];
  missingValues: string[];
  allowEmpty: boolean;
  allowBlankLines: boolean;
  allowAbsentKeys: boolean;
  allowUnevenFiles: boolean;
  /** Whether a delimited source starts with one. */
  header: boolean;
  /** What `record.malformed` does. */
  onMalformed: Exclude<Action, "warn">;
  /** The source of each companion table, by name. */
  companions: [name: string, source: string][];
  columns: Column[];
  derived: Derived[];
  /** The columns' rules in the columns' order, then the checks in theirs. */
  rules: Rule[];
  /** Rules that are known and not run, which every report lists. */
  skipped: [name: string, reason: string][];
}

export interface Column {
  name: string;
  type: ColumnType;
  /** The one spelling that its numbers or dates may have. A named format of text is a rule instead. */
  format?: string;
  normalize?: LetterCase;
  trim: boolean;
  aliases: string[];
  mayBeAbsent: boolean;
  /** Whether some files of a batch may lack it, if another has it. */
  mayBeAbsentInPart?: true;
  pii: boolean;
  description?: string;
  /** What `<column>.type` does. */
  onBadType: Exclude<Action, "warn">;
  constraints: Constraints;
}

/** Text, or a number in its type's units: days since 1970 for a date, seconds for a timestamp, 1 or 0 for a boolean. */
export type Value = string | Decimal;

/** What a column declares, under the contract's own keys. Engines need only the `rules` that these lower to. */
export interface Constraints {
  required?: true;
  unique?: true | "keep_first";
  values?: Value[];
  not_values?: Value[];
  min?: Decimal;
  max?: Decimal;
  gt?: Decimal;
  lt?: Decimal;
  min_length?: number;
  max_length?: number;
  scale?: number;
  /** As the contract spells it. Its rule holds the portable form. */
  pattern?: string;
  format?: NamedFormat;
  determined_by?: string;
  references?: { table: string; column: string };
}

/** A column that is computed, and added to clean rows. Expressions that name it hold its tree. */
export interface Derived {
  name: string;
  type: ColumnType;
  value: Expression;
  /** The expression as the contract spells it. */
  source: string;
  /** Whether it reads a `pii` column. */
  pii: boolean;
  /** What `<column>.derive` does. */
  onFail: Action;
}

interface Named {
  id: string;
  /** The column that a rule is declared on, or that a batch rule measures. */
  column?: string;
  dimension: Dimension;
  onFail: Action;
  description?: string;
}

export interface RowRule extends Named {
  kind: "row";
  /** False or an error breaks the rule, and unknown passes. */
  holds: Expression;
  /**
   * For a column's rule, what follows the column and its value: "is not greater than 0".
   * For a check, a clause that stands alone: "`qty * price = total` is false". It holds no cell's value.
   */
  complaint: string;
  /** A check's expressions, as the contract spells them. */
  source?: { expect: string; where?: string };
}

export interface UniqueRule extends Named {
  kind: "unique";
  key: { name: string; value: Expression }[];
  keepFirst: boolean;
  /** Only the rows where this is true are compared. */
  where?: Expression;
  /** `where` as the contract spells it. */
  source?: { where?: string };
}

/** A row fails if more than half of the rows of its group share another value. */
export interface DeterminedRule extends Named {
  kind: "determined";
  /** The column that names the group, and then the rule's own. */
  key: UniqueRule["key"];
  groupType: ColumnType;
  /** That both have a value. */
  where: Expression;
}

/** `field` counts through the contract's columns and then its derived ones. */
export type Measure = { metric: "row_count" } | { metric: ColumnMetric; field: number };

interface OnBatch extends Named {
  onFail: Exclude<Action, "quarantine">;
  over: "received" | "clean";
}

/** Bounds are inclusive. They are in the column's own units for `min` and `max`, and fractions of 1 for a rate. */
export interface MetricRule extends OnBatch {
  kind: "metric";
  measure: Measure;
  min?: Decimal;
  max?: Decimal;
  /** Makes the bounds multiples of the metric's average over this many of the latest published batches. */
  vsAverage?: number;
}

export interface FreshnessRule extends OnBatch {
  kind: "freshness";
  field: number;
  maxAgeSeconds: Decimal;
}

export type BatchRule = MetricRule | FreshnessRule;

export function isBatchRule(rule: Rule): rule is BatchRule {
  return rule.kind === "metric" || rule.kind === "freshness";
}

export interface SqlRule extends Named {
  kind: "sql";
  /** It returns the bad rows. */
  sql: string;
  over: "received" | "clean";
}

/** What two tables must agree on. `key` and `sum` are fields, as a measure counts them. */
export interface Terms {
  key: number[];
  sum: number[];
  /** What the second table calls some of them. */
  renamed: [name: string, other: string][];
}

export interface ReconcileRule extends Named, Terms {
  kind: "reconcile";
  table: string;
  onFail: Exclude<Action, "quarantine">;
}

export type Rule = RowRule | UniqueRule | DeterminedRule | BatchRule | SqlRule | ReconcileRule;

/** The columns of a clean row that the contract names, as a measure's `field` counts them. */
export function fieldsOf({ columns, derived }: Pick<Contract, "columns" | "derived">): (Column | Derived)[] {
  return [...columns, ...derived];
}
