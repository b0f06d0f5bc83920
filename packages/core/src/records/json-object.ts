import { CLOSE_BRACE, COMMA, decode, OPEN_BRACE, QUOTE } from "../bytes.ts";
import { LIMITS } from "../limits.ts";
import { ABSENT, type Chunk, TEXT } from "./chunk.ts";
import { nameTooLong, tooDeep, tooWide } from "./faults.ts";
import { type KeyNode, keyTreeOf, NO_FIELD } from "./json-keys.ts";
import {
  BROKEN,
  findInString,
  kindAt,
  skipColon,
  skipJsonSpace,
  skipString,
  skipValue,
  unescapeString,
} from "./json-syntax.ts";
import type { JsonLayout } from "./layout.ts";
import { decodeStrictly } from "./utf8.ts";

/** Below this, no character combines with the one before it. */
const FIRST_COMBINING_MARK = 0x300;

/** Reads one JSON object into the cells of the chunk's next row. */
export class ObjectReader {
  /** Whether the last object had a key twice. */
  doubled = false;
  private root: KeyNode;
  /** The keys that the layout lacks: those of the last object, and those of all that were kept. */
  private readonly met: KeyNode[] = [];
  private readonly discovered = new Set<KeyNode>();
  private added = 0;

  constructor(
    private readonly chunk: Chunk,
    private readonly layout: JsonLayout,
  ) {
    this.root = keyTreeOf(layout);
  }

  /** Returns the position after the object at `at`, or `BROKEN`. */
  read(at: number, limit: number): number {
    const { cellKind, capacity, count } = this.chunk;
    for (let slot = count; slot < cellKind.length; slot += capacity) cellKind[slot] = ABSENT;
    this.doubled = false;
    if (this.met.length > 0) this.met.length = 0;
    return this.members(this.root, at, limit);
  }

  /** Whether the last object had a key that the layout lacks. */
  get hasNewKeys(): boolean {
    return this.met.length > 0;
  }

  /** The last object is a record, so its new keys are columns. */
  keep(start: number, end: number): void {
    if (this.met.length === 0 || this.met.every((node) => this.discovered.has(node))) return;
    if (decodeStrictly(this.chunk.store.bytes, start, end) === undefined) return;
    for (const node of this.met) this.discovered.add(node);
    if (this.chunk.width + this.discovered.size > LIMITS.columns) throw tooWide();
  }

  takeDiscoveries(): string[][] {
    const paths = [...this.discovered].map(({ path }) => path);
    this.discovered.clear();
    if (this.added > 0) this.root = keyTreeOf(this.layout);
    this.added = 0;
    return paths;
  }

  private members(parent: KeyNode, at: number, limit: number): number {
    const { bytes, view } = this.chunk.store;
    let i = skipJsonSpace(bytes, at + 1, limit);
    if (bytes[i] === CLOSE_BRACE) return i + 1;
    for (let previous: KeyNode | undefined; ; i = skipJsonSpace(bytes, i + 1, limit)) {
      let node: KeyNode | undefined = previous ? previous.next : parent.first;
      if (node?.token.isAt(view, i)) i += node.token.size;
      else {
        const end = bytes[i] === QUOTE ? skipString(this.chunk.store, i + 1) : BROKEN;
        if (end < 0) return BROKEN;
        node = this.lookUp(parent, JSON.parse(decode(bytes, i, end)));
        if (previous) previous.next = node;
        else parent.first = node;
        i = end;
      }
      previous = node;
      i = skipColon(bytes, i, limit);
      if (i >= 0) i = this.value(node, i, limit);
      if (i < 0) return BROKEN;
      i = skipJsonSpace(bytes, i, limit);
      if (bytes[i] !== COMMA) return bytes[i] === CLOSE_BRACE ? i + 1 : BROKEN;
    }
  }

  private lookUp(parent: KeyNode, key: string): KeyNode {
    const known = parent.children.get(key);
    if (known) return known;
    if (key.length > LIMITS.nameCharacters) throw nameTooLong();
    if (parent.path.length >= LIMITS.jsonDepth) throw tooDeep();
    // Malformed records add keys too, which are not columns, so this is only a bound on memory.
    if (++this.added > 10 * LIMITS.columns) throw tooWide();
    return parent.add(key, this.layout);
  }

  private value(node: KeyNode, at: number, limit: number): number {
    const { chunk } = this;
    const { bytes } = chunk.store;
    const slot = node.field * chunk.capacity + chunk.count;
    if (node.field === NO_FIELD) this.met.push(node);
    else if (chunk.cellKind[slot] !== ABSENT) this.doubled = true;
    else if (bytes[at] === QUOTE) return readString(chunk, slot, at + 1);
    const descends = node.branches && bytes[at] === OPEN_BRACE;
    const end = descends ? this.members(node, at, limit) : skipValue(chunk.store, at, limit, node.path.length);
    if (node.field === NO_FIELD) return end;
    chunk.cellKind[slot] = kindAt(bytes, at);
    chunk.cellStart[slot] = at;
    chunk.cellEnd[slot] = end;
    return end;
  }
}

/** Reads into a cell the string that opens before `start`, and returns the position after it, or `BROKEN`. */
export function readString(chunk: Chunk, slot: number, start: number): number {
  const { store } = chunk;
  const special = findInString(store.view, start);
  chunk.cellKind[slot] = TEXT;
  if (store.view.getUint8(special) !== QUOTE) return readEscaped(chunk, slot, start, special);
  chunk.cellStart[slot] = start;
  chunk.cellEnd[slot] = special;
  return special + 1;
}

function readEscaped({ store, cellStart, cellEnd }: Chunk, slot: number, start: number, special: number): number {
  const end = skipString(store, special);
  if (end < 0) return BROKEN;
  cellStart[slot] = store.length;
  const highest = unescapeString(store, start, end - 1);
  cellEnd[slot] = store.length;
  if (highest >= 0x80) store.ascii = false;
  if (highest >= FIRST_COMBINING_MARK) store.composed = false;
  return end;
}
