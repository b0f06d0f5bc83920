import type { Decimal } from "../values/decimal.ts";
import type { ValueType } from "../values/types.ts";

export type Comparison = "=" | "<>" | "<" | "<=" | ">" | ">=";

/** All that an engine must implement. The rest of the language is spelled out in these. */
export type Operator =
  | Comparison
  | ("and" | "or" | "not" | "is_null" | "if" | "now")
  | ("+" | "-" | "*" | "/" | "%" | "abs" | "round" | "floor")
  | ("length" | "lower" | "upper" | "title" | "trim" | "concat" | "substring" | "replace" | "to_text")
  | ("contains" | "starts_with" | "ends_with")
  | ("to_date" | "to_timestamp" | "add_days" | "add_seconds" | "add_months" | "year" | "month" | "day" | "seconds");

export interface ColumnReference {
  kind: "column";
  type: ValueType;
  /** Its position among the contract's columns. */
  index: number;
}

/** Dates are days since 1970, timestamps and intervals seconds, and booleans 1 or 0. */
export interface Literal {
  kind: "literal";
  type: ValueType;
  value: string | Decimal | null;
}

export interface Call {
  kind: "call";
  type: ValueType;
  operator: Operator;
  operands: Expression[];
}

/** A question about one value whose other side is fixed before any row is read. */
export type Test = { type: "boolean"; operands: [Expression] } & (
  | { kind: "in"; list: Literal[] }
  | { kind: "matches"; pattern: string }
  | { kind: "exists"; table: string; column: string }
);

/** A typed tree of plain data, so that it can be sent to a thread or printed in another language. */
export type Expression = ColumnReference | Literal | Call | Test;

export function call(operator: Operator, type: ValueType, ...operands: Expression[]): Call {
  return { kind: "call", type, operator, operands };
}

/** Every node under the roots, each once: trees share their subtrees. */
export function nodesOf(...roots: Expression[]): Expression[] {
  const nodes = new Set(roots);
  for (const node of nodes) if ("operands" in node) for (const operand of node.operands) nodes.add(operand);
  return [...nodes];
}

/** The positions of the columns that the expressions read, in the contract's order. */
export function columnsOf(...roots: Expression[]): number[] {
  const indexes = nodesOf(...roots).flatMap((node) => (node.kind === "column" ? [node.index] : []));
  return [...new Set(indexes)].sort((a, b) => a - b);
}

const depths = new WeakMap<Expression, number>();

/** The longest way down to a leaf, which is how deep an engine must recurse. */
export function depthOf(node: Expression): number {
  if (!("operands" in node)) return 0;
  const depth = depths.get(node) ?? 1 + Math.max(0, ...node.operands.map(depthOf));
  depths.set(node, depth);
  return depth;
}
