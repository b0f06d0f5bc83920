import { type Action, type Contract, code } from "@rowgate/core";
import { call, columnsOf, type Expression, nodesOf } from "@rowgate/core/tree";
import type { Kind } from "../truth.ts";
import { is } from "./interpret.ts";

/** A rule about one row, named as the defect that breaks it. */
export interface Goal extends Kind {
  holds: Expression;
  columns: number[];
  onFail: Action;
  readsClock: boolean;
  /** It is only ever broken by a value that cannot be computed. */
  isDerived: boolean;
}

export function readsClock(node: Expression): boolean {
  return nodesOf(node).some((part) => part.kind === "call" && part.operator === "now");
}

/** By dividing by zero, or by leaving the calendar. */
function canFail(node: Expression): boolean {
  if (node.kind !== "call") return false;
  if (node.operator !== "/" && node.operator !== "%") return node.operator.startsWith("add_");
  const divisor = node.operands[1];
  return divisor.kind !== "literal" || is(divisor.value, false);
}

export function goalsOf({ rules, derived }: Contract): Goal[] {
  const stated = rules.flatMap((rule) => {
    if (rule.kind !== "row") return [];
    const { id, column, holds, onFail, complaint, source } = rule;
    const description = source ? complaint : `${code(column ?? id)} ${complaint}`;
    return { kind: id, column, description, holds, onFail, isDerived: false };
  });
  const computed = derived.flatMap(({ name, value, onFail }) => {
    // True of any value, missing or not, and an error with the value's own.
    const isMissing = call("is_null", "boolean", value);
    const holds = call("=", "boolean", isMissing, isMissing);
    const description = `${code(name)} cannot be computed`;
    return nodesOf(value).some(canFail)
      ? { kind: `${name}.derive`, column: name, description, holds, onFail, isDerived: true }
      : [];
  });
  return [...stated, ...computed].map((goal) => ({
    ...goal,
    columns: columnsOf(goal.holds),
    readsClock: readsClock(goal.holds),
  }));
}
