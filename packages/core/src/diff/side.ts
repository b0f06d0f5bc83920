import type { Action, Contract } from "../contract/model.ts";
import type { Expression } from "../expression/tree.ts";
import * as decimal from "../values/decimal.ts";
import { type Change, change, type Effect } from "./change.ts";

/** One version, with each of its fields under the name that the new version has for it. */
export interface Side {
  contract: Contract;
  names: string[];
}

/** Equal for two trees that differ only in how they are written, or in the order of the contract's columns. */
export function meaningOf(tree: Expression | undefined, { names }: Side): string {
  const seen = new Map<Expression, number>();
  const parts: unknown[] = [];
  // Trees share their subtrees, so each node is written once and then known by its number.
  const numberOf = (node: Expression): number => {
    const known = seen.get(node);
    if (known !== undefined) return known;
    if (node.kind === "column") parts.push({ column: names[node.index] });
    else if (node.kind === "literal") parts.push(textOf(node.value));
    else {
      const list = node.kind === "in" ? node.list.map(({ value }) => textOf(value)).sort() : undefined;
      parts.push({ ...node, type: undefined, list, operands: node.operands.map(numberOf) });
    }
    seen.set(node, parts.length);
    return parts.length;
  };
  if (tree) numberOf(tree);
  return JSON.stringify(parts);
}

function textOf(value: string | decimal.Decimal | null): string | null {
  return value === null || typeof value === "string" ? value : decimal.print(decimal.reduce(value));
}

/** A rule that only warns lets every row through, so it promises nothing and rejects nothing. */
export function enforced({ breaks, rejects }: Effect, old: Action | undefined, now: Action | undefined): Effect {
  return { breaks: breaks && old !== "warn", rejects: rejects && now !== "warn" };
}

export function diffAction(id: string, old: Action | undefined, now: Action | undefined): Change[] {
  if (!old || !now || old === now) return [];
  const effect = { breaks: now === "warn", rejects: old === "warn" || now === "block" };
  return [change(id, `its action is \`${now}\`, and was \`${old}\``, effect)];
}
