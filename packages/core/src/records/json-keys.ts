import { encode } from "../bytes.ts";
import { looseName } from "../names.ts";
import { firstBytes } from "../words.ts";
import type { JsonLayout } from "./layout.ts";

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
  /** The key as JSON, and the same in words of four bytes. */
  readonly token: Uint8Array;
  private readonly words: Int32Array;

  constructor(readonly path: string[]) {
    this.token = encode(JSON.stringify(path.at(-1) ?? ""));
    this.words = new Int32Array((this.token.length >> 2) + 1);
    new Uint8Array(this.words.buffer).set(this.token);
  }

  /** Words past a mismatch are not read, and a token holds no line feed, so this stays within the window. */
  isAt(view: DataView, at: number): boolean {
    const { words } = this;
    const last = words.length - 1;
    for (let i = 0; i < last; i++) if (view.getInt32(at + (i << 2), true) !== words[i]) return false;
    return firstBytes(view.getInt32(at + (last << 2), true), this.token.length & 3) === words[last];
  }

  add(key: string, { branches }: JsonLayout): KeyNode {
    const child = new KeyNode([...this.path, key]);
    child.branches = branches.includes(looseName(child.path.join(".")));
    this.children.set(key, child);
    return child;
  }
}

export function keyTreeOf(layout: JsonLayout): KeyNode {
  const root = new KeyNode([]);
  for (const [field, path] of layout.paths.entries()) {
    path.reduce((node, key) => node.children.get(key) ?? node.add(key, layout), root).field = field;
  }
  return root;
}
