import type { Expression } from "./tree.ts";

const known = new WeakMap<Expression, number>();

/** How many values one of its texts may be made of. Forty derived columns that each double the last would fill any memory. */
export function copiesIn(node: Expression): number {
  if (!("operands" in node)) return 1;
  const copies = known.get(node) ?? combined(node, node.operands.map(copiesIn));
  known.set(node, copies);
  return copies;
}

function combined(node: Expression, operands: number[]): number {
  if (node.kind === "call" && node.operator === "concat") return operands[0] + operands[1];
  if (node.kind !== "call" || node.operator !== "replace") return Math.max(1, ...operands);
  const [part, by] = node.operands.slice(1).map((each) => (each.kind === "literal" ? each.value : undefined));
  // Only what it puts back can be replaced again, so a long chain such as ä to ae, ö to oe does not grow.
  const putBack =
    part && typeof part === "string" && typeof by === "string" ? by.split(part).length - 1 : 2 * operands[2];
  return operands[0] * Math.max(1, putBack);
}
