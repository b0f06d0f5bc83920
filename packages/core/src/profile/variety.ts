import { withRegisters } from "../vector/registers.ts";
import { copyRows, PRESENT } from "../vector/vectors.ts";

/** Past this many distinct values, they are no longer counted one by one. */
export const FEW_VALUES = 64;

const SLOTS = 512;
/** The size of the HyperLogLog. */
const RANKS = 2048;

/** How varied a column is. */
export interface Variety {
  /** Each value's text and count, by its hash, while there are few. */
  frequencies?: Map<number, { value: string; count: number }>;
  /** A HyperLogLog, whose estimate is within about 2%. */
  registers: Uint8Array;
  /** In place of that, from an engine that counts in its own way. */
  estimate?: number;
}

/** Counts values by their hashes. */
export class VarietyCounter {
  private readonly registers = new Uint8Array(RANKS);
  /** Pairs of a hash and its count. */
  private readonly table = new Int32Array(2 * SLOTS);
  private labels: Map<number, string> | undefined = new Map();

  add(state: Uint8Array, hashes: Int32Array, count: number, label: (row: number) => string): void {
    const { labels } = this;
    if (labels) {
      const room = FEW_VALUES - labels.size;
      const firsts = tally(this.table, state, hashes, count, room);
      if (firsts.length === 0) return;
      if (firsts.length > room) this.labels = undefined;
      else for (const row of firsts) labels.set(hashes[row], label(row));
    }
    observe(this.registers, state, hashes, count);
  }

  result(): Variety {
    const { labels, table, registers } = this;
    const entries = [...(labels ?? [])].map(([hash, value]) => {
      return [hash, { value, count: table[slotOf(table, hash) + 1] }] as const;
    });
    return { frequencies: labels && new Map(entries), registers };
  }
}

function slotOf(table: Int32Array, hash: number): number {
  let slot = (hash << 1) & (table.length - 1);
  while (table[slot] !== hash && table[slot | 1] !== 0) slot = (slot + 2) & (table.length - 1);
  return slot;
}

/** Counts the values in the table, and returns the rows of the new ones. It stops when they are more than `room`. */
const tally = withRegisters(({ state: states, hashes }) => {
  const table = new Int32Array(2 * SLOTS);
  return (counts: Int32Array, state: Uint8Array, hashed: Int32Array, count: number, room: number) => {
    const firsts: number[] = [];
    table.set(counts);
    copyRows(states, state, count);
    copyRows(hashes, hashed, count);
    for (let row = 0; row < count; row++) {
      if (states[row] !== PRESENT) continue;
      const slot = slotOf(table, hashes[row]);
      if (table[slot | 1]++ > 0) continue;
      table[slot] = hashes[row];
      if (firsts.push(row) > room) break;
    }
    counts.set(table);
    return firsts;
  };
});

const observe = withRegisters(({ state: states, hashes }) => {
  const ranks = new Uint8Array(RANKS);
  return (registers: Uint8Array, state: Uint8Array, hashed: Int32Array, count: number) => {
    ranks.set(registers);
    copyRows(states, state, count);
    copyRows(hashes, hashed, count);
    for (let row = 0; row < count; row++) {
      const register = hashes[row] & (ranks.length - 1);
      const rank = Math.clz32(hashes[row] | (ranks.length - 1)) + 1;
      if (rank > ranks[register] && states[row] === PRESENT) ranks[register] = rank;
    }
    registers.set(ranks);
  };
});

export function mergeVariety(into: Variety, { frequencies, registers }: Variety): void {
  keepGreater(into.registers, registers);
  for (const [hash, { value, count }] of frequencies ?? []) {
    const known = into.frequencies?.get(hash);
    into.frequencies?.set(hash, { value: known?.value ?? value, count: count + (known?.count ?? 0) });
  }
  if (!frequencies || (into.frequencies?.size ?? 0) > FEW_VALUES) into.frequencies = undefined;
}

function keepGreater(into: Uint8Array, other: Uint8Array): void {
  for (let i = 0; i < into.length; i++) if (other[i] > into[i]) into[i] = other[i];
}

export function distinctOf({ frequencies, registers, estimate }: Variety, values: number): number {
  if (frequencies) return frequencies.size;
  return Math.min(values, Math.max(FEW_VALUES + 1, Math.round(estimate ?? estimateOf(registers))));
}

function estimateOf(registers: Uint8Array): number {
  let [empty, harmonic] = [0, 0];
  for (let i = 0; i < RANKS; i++) {
    if (registers[i] === 0) empty++;
    harmonic += 1 / (1 << registers[i]);
  }
  const raw = ((0.7213 / (1 + 1.079 / RANKS)) * RANKS ** 2) / harmonic;
  return raw < 2.5 * RANKS && empty > 0 ? RANKS * Math.log(RANKS / empty) : raw;
}
