import { CARRIAGE_RETURN, isDigit, LINE_FEED, OPEN_BRACE, QUOTE } from "../bytes.ts";
import { ABSENT, type Chunk, NESTED, NUMBER, TEXT } from "./chunk.ts";
import { branchesAt } from "./json-keys.ts";
import { readString } from "./json-object.ts";
import { BROKEN, findLineEndByWords, kindAt, skipNumber, skipValue } from "./json-syntax.ts";
import type { JsonLayout } from "./layout.ts";
import { Literal } from "./literal.ts";
import type { Shortcut, Tally } from "./scanner.ts";

// What comes after a step's text: a value, the start or end of an object whose keys are fields too, or nothing.
const VALUE = 0;
const OPENING = 1;
const CLOSING = 2;
const NOTHING = 3;

interface Step {
  before: Literal;
  meets: number;
  /** Of the field's first row. */
  slot: number;
  depth: number;
  branches: boolean;
}

/** A template costs as much as hundreds of wide records, and no two lines may be alike, so each is kept for longer. */
const PATIENCE = { first: 8, most: 8192 };

/** An ordinary line of JSON is the same as an earlier one in all but its values. That one gave the template. */
export class OrdinaryLines implements Shortcut {
  private steps: Step[] = [];
  /** By how many the other records lead the ordinary ones, and the lead at which it learns another template. */
  private misses = 0;
  private patience = 0;
  /** Of the record in hand, once a nested value has needed it. */
  private lineEnd = 0;

  constructor(
    private readonly chunk: Chunk,
    private readonly layout: JsonLayout,
  ) {}

  prepare(): boolean {
    return false;
  }

  read(from: number, stop: number, limit: number, tally: Tally): number {
    const { chunk } = this;
    const { store } = chunk;
    let at = from;
    while (at < stop && chunk.count < chunk.capacity && this.steps.length > 0) {
      const tail = store.length;
      const end = this.follow(at, chunk.count);
      const last = end >= 0 && store.bytes[end] === CARRIAGE_RETURN ? end + 1 : end;
      if (last < 0 || last >= limit || store.bytes[last] !== LINE_FEED) {
        store.length = tail;
        break;
      }
      chunk.add(at, end, tally.lines++, 0, false);
      if (this.misses > 0) this.misses--;
      at = last + 1;
    }
    return at;
  }

  /** Tells it that the chunk's last row is a well-formed record which it did not read. */
  missed(): void {
    const row = this.chunk.count - 1;
    if (++this.misses < this.patience || this.hadEscapes(row)) return;
    this.steps = this.templateOf(row);
    this.misses = 0;
    this.patience = Math.min(2 * this.patience || PATIENCE.first, PATIENCE.most);
  }

  /** Returns the position after the record, or `BROKEN` if it is not ordinary. */
  private follow(from: number, row: number): number {
    const { chunk, steps } = this;
    const { view } = chunk.store;
    let at = from;
    this.lineEnd = 0;
    for (let i = 0; i < steps.length && at >= 0; i++) {
      const step = steps[i];
      if (!step.before.isAt(view, at)) return BROKEN;
      at += step.before.size;
      const slot = step.slot + row;
      if (step.meets !== VALUE) this.pass(step.meets, slot, at);
      else at = view.getUint8(at) === QUOTE ? readString(chunk, slot, at + 1) : this.readBare(step, slot, at);
    }
    return at;
  }

  private pass(meets: number, slot: number, at: number): void {
    const { cellKind, cellStart, cellEnd } = this.chunk;
    if (slot < 0) return;
    cellKind[slot] = meets === NOTHING ? ABSENT : NESTED;
    (meets === OPENING ? cellStart : cellEnd)[slot] = at;
  }

  private readBare({ depth, branches }: Step, slot: number, at: number): number {
    const { store, cellKind, cellStart, cellEnd } = this.chunk;
    const { bytes } = store;
    const kind = isDigit(bytes[at]) ? NUMBER : kindAt(bytes, at);
    if (branches && kind === NESTED && bytes[at] === OPEN_BRACE) return BROKEN;
    if (kind === NESTED) this.lineEnd ||= findLineEndByWords(store, at);
    const end = kind === NUMBER ? skipNumber(bytes, at) : skipValue(store, at, this.lineEnd, depth);
    cellKind[slot] = kind;
    cellStart[slot] = at;
    cellEnd[slot] = end;
    return end;
  }

  /** Such a string's cell no longer says where it stood. Some sources have one in every record, so this is quick. */
  private hadEscapes(row: number): boolean {
    const { cellKind, cellEnd, capacity, end } = this.chunk;
    for (let slot = row; slot < cellKind.length; slot += capacity) {
      if (cellKind[slot] === TEXT && cellEnd[slot] > end[row]) return true;
    }
    return false;
  }

  private templateOf(row: number): Step[] {
    const { chunk, layout } = this;
    const { bytes } = chunk.store;
    const [first, last] = [chunk.start[row], chunk.end[row]];
    const places = layout.paths.flatMap((path, field) => {
      const step = { slot: field * chunk.capacity, depth: path.length, branches: branchesAt(path, layout) };
      const kind = chunk.cellKind[step.slot + row];
      const quotes = kind === TEXT ? 1 : 0;
      const [start, end] = [chunk.cellStart[step.slot + row] - quotes, chunk.cellEnd[step.slot + row] + quotes];
      if (kind === ABSENT) return { ...step, meets: NOTHING, start: last, end: last };
      if (!step.branches || bytes[start] !== OPEN_BRACE) return { ...step, meets: VALUE, start, end };
      return [
        { ...step, meets: OPENING, start, end: start },
        { ...step, meets: CLOSING, start: end, end },
      ];
    });
    places.push({ slot: -chunk.capacity, depth: 0, branches: false, meets: NOTHING, start: last, end: last });
    places.sort((a, b) => a.start - b.start);
    return places.map(({ meets, slot, depth, branches, start }, index) => {
      const before = new Literal(bytes.subarray(index === 0 ? first : places[index - 1].end, start));
      return { before, meets, slot, depth, branches };
    });
  }
}
