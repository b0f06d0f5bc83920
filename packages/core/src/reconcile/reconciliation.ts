// The one comparison of two tables, for the `reconcile` check, the command, and the audit of what is published.

import type { Decimal } from "../values/decimal.ts";
import * as decimal from "../values/decimal.ts";
import { counted, grouped, listed, shorten } from "../wording.ts";

export interface Sides<Value> {
  left: Value;
  right: Value;
}

/** A sum is exact, and so is text. */
export interface Sum extends Sides<string> {
  column: string;
}

/** `missing` is only on the left, and `extra` only on the right. `different` has other rows or sums on each. */
export const DIFFERENCES = ["missing", "extra", "different"] as const;
export type KeyCounts = Record<"matched" | (typeof DIFFERENCES)[number], number>;

export interface Difference {
  kind: (typeof DIFFERENCES)[number];
  /** A missing value is null. */
  key: (string | null)[];
  /** The first row that has it, from 0. It is the left's, unless the key is extra. */
  row: number;
  rows: Sides<number>;
  sums: Sum[];
}

export interface KeysCompared extends KeyCounts {
  columns: string[];
  /** The first few of each kind. */
  differences: Difference[];
}

export interface Reconciliation {
  agrees: boolean;
  rows: Sides<number>;
  /** Of those rows, the ones whose key or amounts could not be read. */
  unreadable: Sides<number>;
  /** The line of the first of those, where a side has lines. */
  unreadableLine: Partial<Sides<number>>;
  sums: Sum[];
  keys?: KeysCompared;
}

/** One table's figures, however they were found. */
export interface Totals {
  rows: number;
  unreadable?: number;
  unreadableLine?: number;
  /** One for each summed column. */
  sums: Decimal[];
}

export function sumsOf(columns: readonly string[], { left, right }: Sides<readonly Decimal[]>): Sum[] {
  return columns.map((column, i) => {
    const scale = Math.max(left[i].scale, right[i].scale);
    const [a, b] = [left[i], right[i]].map((sum) => decimal.print(decimal.round(sum, scale)));
    return { column, left: a, right: b };
  });
}

/** Both have the same places, so equal sums are equal texts. */
export function differs({ left, right }: Sum): boolean {
  return left !== right;
}

export function reconciliationOf(
  summed: readonly string[],
  totals: Sides<Totals>,
  keys?: KeysCompared,
): Reconciliation {
  const { left, right } = totals;
  const sums = sumsOf(summed, { left: left.sums, right: right.sums });
  const unreadable = { left: left.unreadable ?? 0, right: right.unreadable ?? 0 };
  const agrees =
    left.rows === right.rows &&
    unreadable.left + unreadable.right === 0 &&
    !sums.some(differs) &&
    DIFFERENCES.every((kind) => !keys?.[kind]);
  const unreadableLine = { left: left.unreadableLine, right: right.unreadableLine };
  return { agrees, rows: { left: left.rows, right: right.rows }, unreadable, unreadableLine, sums, keys };
}

const KEYS_NAMED = 3;

/** One sentence. It shows no value of the columns that are `withheld`. */
export function describeReconciliation(
  found: Reconciliation,
  names: Sides<string>,
  withheld: readonly string[] = [],
): string {
  const { agrees, rows, sums, keys } = found;
  const isShown = (column: string) => !withheld.includes(column);
  if (agrees) {
    const totals = sums.map(({ column, left }) => `sum(${column})${isShown(column) ? ` of ${left}` : ""}`);
    const shared = [counted(rows.left, "row"), ...(keys ? [counted(keys.matched, "key")] : []), ...totals];
    return `${names.left} and ${names.right} agree on ${listed(shared)}`;
  }
  const against = (left: string, right: string) => `${left} in ${names.left} and ${right} in ${names.right}`;
  const ofKeys = (kind: Difference["kind"], state: string) => {
    if (!keys?.[kind]) return [];
    const named = keys.differences.filter((each) => each.kind === kind && keys.columns.every(isShown));
    const shown = named.slice(0, KEYS_NAMED).map(({ key }) => describeKey(key));
    const some = shown.length > 0 ? ` (${shown.join(", ")}${keys[kind] > shown.length ? ", …" : ""})` : "";
    return `${counted(keys[kind], "key is", "keys are")} ${state}${some}`;
  };
  return [
    rows.left === rows.right ? [] : `the count of rows is ${against(grouped(rows.left), grouped(rows.right))}`,
    ...sums
      .filter(differs)
      .map(({ column, left, right }) => `sum(${column}) ${isShown(column) ? `is ${against(left, right)}` : "differs"}`),
    ofKeys("missing", `missing from ${names.right}`),
    ofKeys("extra", `only in ${names.right}`),
    ofKeys("different", "different"),
    describeUnreadable(found, names),
  ]
    .flat()
    .join("; ");
}

export function describeUnreadable({ unreadable, unreadableLine }: Reconciliation, names: Sides<string>): string[] {
  return (["left", "right"] as const).flatMap((side) => {
    const where = unreadableLine[side] === undefined ? "" : `, the first on line ${unreadableLine[side]}`;
    return unreadable[side] > 0
      ? `${counted(unreadable[side], "record")} of ${names[side]} could not be read${where}`
      : [];
  });
}

export function describeKey(key: Difference["key"]): string {
  return key.map((part) => (part === null ? "(missing)" : shorten(part))).join(" · ");
}
