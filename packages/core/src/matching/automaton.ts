import { loadTexts, withRegisters } from "../vector/registers.ts";
import { copyRows, FALSE, PRESENT, type Texts, TRUE, type Truths, truthWithout } from "../vector/vectors.ts";
import { type Condition, DONE, Program } from "./program.ts";

/** Each state has a row of the table, with a place for each byte. A state is known by where its row starts. */
const ROW = 256;
const NOT_KNOWN = 0;
const DEAD = ROW;
const START = 2 * ROW;
// UTF-8 has neither of these bytes. At the first, a row has the truth of a value that ends there.
// The second leaves the state as it is, and fills a value's last word.
const VERDICT = 0xfe;
const PADDING = 0xff;

/** Past these, all that was learned is forgotten, which bounds memory on any pattern. */
const MOST_STATES = 2048;
const MOST_WIDE_MOVES = 100_000;

const WORD = /\w/;

/** All the steps that some text may have led to, and what assertions need to know of that text. */
interface State {
  steps: number[];
  after: "nothing" | "word" | "other";
}

/**
 * Matches whole values in UTF-8, with one look-up a byte. It makes a state when a value first needs it.
 * JavaScript's own engine backtracks, so that a plain pattern such as `([a-z]+ ?)+` can take hours on one value.
 */
export class Automaton {
  private readonly program: Program;
  private table = new Int32Array(16 * ROW);
  /** The moves on characters that are not ASCII, by state and code point. */
  private readonly wideMoves = new Map<number, number>();
  private readonly known = new Map<string, number>();
  private readonly states: State[] = [];

  constructor(pattern: string) {
    this.program = new Program(pattern);
    this.forget();
  }

  match(out: Truths, texts: Texts, count: number): void {
    const { start, end, store } = texts;
    for (const row of matchKnown(out, texts, this.table, count)) {
      out[row] = this.matches(store.bytes, start[row], end[row]) ? TRUE : FALSE;
    }
  }

  private matches(bytes: Uint8Array, start: number, end: number): boolean {
    let state = START;
    for (let i = start; i < end && state !== DEAD; ) {
      const size = Math.max(1, Math.clz32(~bytes[i] << 24));
      let point = size === 1 ? bytes[i] : bytes[i] & (0x7f >> size);
      for (let more = 1; more < size; more++) point = (point << 6) | (bytes[i + more] & 0x3f);
      const next = size === 1 ? this.table[state | point] : this.wideMoves.get(wideKey(state, point));
      state = next || this.learn(state, point);
      i += size;
    }
    return this.table[state | VERDICT] === TRUE;
  }

  private learn(from: number, point: number): number {
    const state = this.states[from >> 8];
    const character = String.fromCodePoint(point);
    const after = WORD.test(character) ? "word" : "other";
    const taken = this.reach(state, after).flatMap((at) => {
      const { takes, next } = this.program.steps[at];
      return takes?.test(character) ? next : [];
    });
    const isFull = this.states.length > MOST_STATES || this.wideMoves.size > MOST_WIDE_MOVES;
    if (isFull) this.forget();
    const to = taken.length === 0 ? DEAD : this.intern({ steps: [...new Set(taken)].sort((a, b) => a - b), after });
    if (isFull) return to;
    if (point < 0x80) this.table[from | point] = to;
    else this.wideMoves.set(wideKey(from, point), to);
    return to;
  }

  /** The steps that follow without taking a character, given what comes next. */
  private reach({ steps, after }: State, before: State["after"]): number[] {
    const isBoundary = (after === "word") !== (before === "word");
    const holds: Record<Condition, boolean> = {
      start: after === "nothing",
      end: before === "nothing",
      boundary: isBoundary,
      "no boundary": !isBoundary,
    };
    const reached = new Set(steps);
    for (const at of reached) {
      const { takes, needs, next } = this.program.steps[at];
      if (!takes && (!needs || holds[needs])) for (const step of next) reached.add(step);
    }
    return [...reached];
  }

  private intern(state: State): number {
    const key = `${state.after} ${state.steps}`;
    const found = this.known.get(key);
    if (found !== undefined) return found;
    const index = this.states.push(state) - 1;
    if (index * ROW === this.table.length) {
      const grown = new Int32Array(2 * this.table.length);
      grown.set(this.table);
      this.table = grown;
    }
    this.table[(index * ROW) | VERDICT] = this.reach(state, "nothing").includes(DONE) ? TRUE : FALSE;
    this.table[(index * ROW) | PADDING] = index * ROW;
    this.known.set(key, index * ROW);
    return index * ROW;
  }

  private forget(): void {
    this.table.fill(NOT_KNOWN);
    this.wideMoves.clear();
    this.known.clear();
    // Every move from the first row is 0 too, so one that is not known need not be noticed at once.
    this.states.length = START / ROW;
    this.table.fill(DEAD, DEAD, DEAD + ROW);
    this.table[DEAD | VERDICT] = FALSE;
    this.intern({ steps: [this.program.first], after: "nothing" });
  }
}

/** The word at `at`, with padding from `end` on. */
function paddedWord(view: DataView, at: number, end: number): number {
  const left = (end - at) | 0;
  return left >= 4 ? view.getInt32(at, true) : left > 0 ? view.getInt32(at, true) | (-1 << (left << 3)) : -1;
}

function follow(table: Int32Array, state: number, word: number): number {
  const second = table[table[state | (word & 0xff)] | ((word >> 8) & 0xff)];
  return table[table[second | ((word >> 16) & 0xff)] | (word >>> 24)];
}

/** Returns the rows that need a move which the table lacks. */
const matchKnown = withRegisters(({ state, start, end, truths, hashes: reached, rows }) => {
  /** Each move waits for the one before it, so it takes two rows at once, and the CPU overlaps them. */
  const followAll = (table: Int32Array, view: DataView, count: number) => {
    for (let row = 0; row < count; row += 2) {
      const oneEnd = state[row] === PRESENT ? end[row] : 0;
      const otherEnd = state[row | 1] === PRESENT && (row | 1) < count ? end[row | 1] : 0;
      let one = START;
      let other = START;
      for (let i = start[row], j = start[row | 1]; i < oneEnd || j < otherEnd; i = (i + 4) | 0, j = (j + 4) | 0) {
        one = follow(table, one, paddedWord(view, i, oneEnd));
        other = follow(table, other, paddedWord(view, j, otherEnd));
      }
      reached[row] = one;
      reached[row | 1] = other;
    }
  };

  const conclude = (table: Int32Array, count: number) => {
    let left = 0;
    for (let row = 0; row < count; row++) {
      truths[row] = state[row] === PRESENT ? table[reached[row] | VERDICT] : truthWithout(state[row]);
      if (reached[row] === NOT_KNOWN) rows[left++] = row;
    }
    return left;
  };

  return (out: Truths, given: Texts, table: Int32Array, count: number) => {
    loadTexts(given, count);
    followAll(table, given.store.view, count);
    const left = conclude(table, count);
    copyRows(out, truths, count);
    return rows.subarray(0, left);
  };
});

function wideKey(state: number, point: number): number {
  return point * 2 * MOST_STATES + (state >> 8);
}
