import type {
  Action,
  Contract,
  DeterminedRule,
  Dimension,
  RowRule,
  Rule,
  SqlRule,
  UniqueRule,
} from "../contract/model.ts";
import { columnsOf, type Expression } from "../expression/tree.ts";

interface BuiltIn {
  id: string;
  column?: string;
  dimension: Dimension;
  onFail: Action;
  description?: undefined;
}

/** A rule that each row passes or fails, as a query may be. `index` is a position among the columns, or among the derived ones. */
export type RowCheck =
  | RowRule
  | UniqueRule
  | DeterminedRule
  | SqlRule
  | (BuiltIn & { kind: "malformed" })
  | (BuiltIn & { kind: "type" | "derive"; index: number });

export const MALFORMED_ID = "record.malformed";

/** In the order that reasons are given. Any delimited cell is a string, so only in JSON is that type checked. */
export function rowChecksOf({ columns, derived, rules, onMalformed }: Contract, json: boolean): RowCheck[] {
  const ofColumn = new Map<string | undefined, RowCheck[]>();
  for (const [index, { name, type, onBadType }] of columns.entries()) {
    const check = { kind: "type", id: `${name}.type`, column: name, dimension: "validity", index } as const;
    ofColumn.set(name, type === "string" && !json ? [] : [{ ...check, onFail: onBadType }]);
  }
  const across = derived.map(({ name, onFail }, index): RowCheck => {
    return { kind: "derive", id: `${name}.derive`, column: name, dimension: "validity", onFail, index };
  });
  for (const rule of rules) {
    if (rule.kind === "row" || isKeyed(rule)) (ofColumn.get(rule.column) ?? across).push(rule);
    if (rule.kind === "sql") across.push(rule);
  }
  const malformed: RowCheck = { kind: "malformed", id: MALFORMED_ID, dimension: "validity", onFail: onMalformed };
  return [malformed, ...[...ofColumn.values()].flat(), ...across];
}

/** Whether it compares rows by a key. */
export function isKeyed(rule: Rule | RowCheck): rule is UniqueRule | DeterminedRule {
  return rule.kind === "unique" || rule.kind === "determined";
}

export function treesOf(check: RowCheck, { derived }: Contract): Expression[] {
  if (check.kind === "row") return [check.holds];
  if (check.kind === "derive") return [derived[check.index].value];
  if (!isKeyed(check)) return [];
  return [...check.key.map(({ value }) => value), ...(check.where ? [check.where] : [])];
}

/** The positions of the contract's columns that a check reads. */
export function columnsRead(check: RowCheck, contract: Contract): number[] {
  return check.kind === "type" ? [check.index] : columnsOf(...treesOf(check, contract));
}

export function setsAside({ onFail }: RowCheck): boolean {
  return onFail !== "warn";
}
