import { type Condition, DONE, Program } from "./program.ts";

/** Each state has a row of the table, with a place for each byte. A state is known by where its row starts. */
const ROW = 256;
const NOT_KNOWN = 0;
const DEAD = -1;
const START = ROW;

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
  private readonly accepting = new Uint8Array(MOST_STATES + 4);

  constructor(pattern: string) {
    this.program = new Program(pattern);
    this.forget();
  }

  matches(bytes: Uint8Array, start: number, end: number): boolean {
    const { table } = this;
    let state = START;
    for (let i = start; i < end; i++) {
      const next = table[state | bytes[i]];
      if (next <= NOT_KNOWN) return next !== DEAD && this.matchesRest(state, bytes, i, end);
      state = next;
    }
    return this.accepting[state >> 8] === 1;
  }

  private matchesRest(from: number, bytes: Uint8Array, start: number, end: number): boolean {
    let state = from;
    for (let i = start; i < end && state !== DEAD; ) {
      const size = Math.max(1, Math.clz32(~bytes[i] << 24));
      let point = size === 1 ? bytes[i] : bytes[i] & (0x7f >> size);
      for (let more = 1; more < size; more++) point = (point << 6) | (bytes[i + more] & 0x3f);
      const next = size === 1 ? this.table[state | point] : this.wideMoves.get(wideKey(state, point));
      state = next || this.learn(state, point);
      i += size;
    }
    return state !== DEAD && this.accepting[state >> 8] === 1;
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
    this.accepting[index] = this.reach(state, "nothing").includes(DONE) ? 1 : 0;
    if (index * ROW === this.table.length) {
      const grown = new Int32Array(2 * this.table.length);
      grown.set(this.table);
      this.table = grown;
    }
    this.known.set(key, index * ROW);
    return index * ROW;
  }

  private forget(): void {
    this.table.fill(NOT_KNOWN);
    this.wideMoves.clear();
    this.known.clear();
    // No state has the first row, so that 0 can mean a move that is not known.
    this.states.length = 1;
    this.intern({ steps: [this.program.first], after: "nothing" });
  }
}

function wideKey(state: number, point: number): number {
  return point * 2 * MOST_STATES + (state >> 8);
}
