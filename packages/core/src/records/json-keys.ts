import { encode } from "../bytes.ts";
import { looseName } from "../names.ts";
import type { JsonLayout } from "./layout.ts";
import { Literal } from "./literal.ts";

export const NO_FIELD = -1;

/** A key of a record, or of an object inside it that the contract reaches into. */
export class KeyNode {
  readonly children = new Map<string, KeyNode>();
  /** Records mostly give their keys in one order, so the key that came next last time is tried first. */
  first: KeyNode | undefined;
  next: KeyNode | undefined;
  field = NO_FIELD;
  /** Whether the keys inside its value are fields too. */
  branches = false;
  /** The key as JSON. */
  readonly token: Literal;

  constructor(readonly path: string[]) {
    this.token = new Literal(encode(JSON.stringify(path.at(-1) ?? "")));
  }

  add(key: string, layout: JsonLayout): KeyNode {
    const child = new KeyNode([...this.path, key]);
    child.branches = branchesAt(child.path, layout);
    this.children.set(key, child);
    return child;
  }
}

export function branchesAt(path: string[], { branches }: JsonLayout): boolean {
  return branches.includes(looseName(path.join(".")));
}

export function keyTreeOf(layout: JsonLayout): KeyNode {
  const root = new KeyNode([]);
  for (const [field, path] of layout.paths.entries()) {
    path.reduce((node, key) => node.children.get(key) ?? node.add(key, layout), root).field = field;
  }
  return root;
}
