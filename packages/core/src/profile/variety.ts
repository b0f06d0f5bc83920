import { PRESENT } from "../vector/vectors.ts";

/** Past this many distinct values, they are no longer counted one by one. */
export const FEW_VALUES = 64;

const SLOTS = 512;
const FREE = -1;
const ONE_PRESENT = Uint8Array.of(PRESENT);
const REGISTER_BITS = 11;
const REGISTERS = 1 << REGISTER_BITS;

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
  private readonly registers = new Uint8Array(REGISTERS);
  private readonly hashes = new Int32Array(SLOTS);
  private readonly counts = new Int32Array(SLOTS).fill(FREE);
  private labels: Map<number, string> | undefined = new Map();

  add(state: Uint8Array, hashes: Int32Array, count: number, label: (row: number) => string): void {
    let row = 0;
    while (this.labels && row < count) {
      row = this.countKnown(state, hashes, row, count);
      if (row < count) this.admit(this.labels, hashes[row], label(row));
    }
    observe(this.registers, state, hashes, row, count);
  }

  /** Stops at a value that it has not met. */
  private countKnown(state: Uint8Array, given: Int32Array, from: number, count: number): number {
    const { hashes, counts } = this;
    for (let row = from; row < count; row++) {
      if (state[row] !== PRESENT) continue;
      const slot = slotOf(hashes, counts, given[row]);
      if (counts[slot] === FREE) return row;
      counts[slot]++;
    }
    return count;
  }

  private admit(labels: Map<number, string>, hash: number, label: string): void {
    const slot = slotOf(this.hashes, this.counts, hash);
    this.hashes[slot] = hash;
    this.counts[slot] = 0;
    observe(this.registers, ONE_PRESENT, Int32Array.of(hash), 0, 1);
    if (labels.set(slot, label).size > FEW_VALUES) this.labels = undefined;
  }

  result(): Variety {
    const { labels, hashes, counts, registers } = this;
    const entries = [...(labels ?? [])].map(([slot, value]) => [hashes[slot], { value, count: counts[slot] }] as const);
    return { frequencies: labels && new Map(entries), registers };
  }
}

function slotOf(hashes: Int32Array, counts: Int32Array, hash: number): number {
  let slot = hash & (SLOTS - 1);
  while (hashes[slot] !== hash && counts[slot] !== FREE) slot = (slot + 1) & (SLOTS - 1);
  return slot;
}

function observe(registers: Uint8Array, state: Uint8Array, hashes: Int32Array, from: number, count: number): void {
  for (let row = from; row < count; row++) {
    const register = hashes[row] & (REGISTERS - 1);
    const rank = Math.clz32(hashes[row] | (REGISTERS - 1)) + 1;
    if (rank > registers[register] && state[row] === PRESENT) registers[register] = rank;
  }
}

export function mergeVariety(into: Variety, { frequencies, registers }: Variety): void {
  for (let i = 0; i < REGISTERS; i++) if (registers[i] > into.registers[i]) into.registers[i] = registers[i];
  for (const [hash, { value, count }] of frequencies ?? []) {
    const known = into.frequencies?.get(hash);
    into.frequencies?.set(hash, { value: known?.value ?? value, count: count + (known?.count ?? 0) });
  }
  if (!frequencies || (into.frequencies?.size ?? 0) > FEW_VALUES) into.frequencies = undefined;
}

export function distinctOf({ frequencies, registers, estimate }: Variety, values: number): number {
  if (frequencies) return frequencies.size;
  return Math.min(values, Math.max(FEW_VALUES + 1, Math.round(estimate ?? estimateOf(registers))));
}

function estimateOf(registers: Uint8Array): number {
  let [empty, harmonic] = [0, 0];
  for (let i = 0; i < REGISTERS; i++) {
    if (registers[i] === 0) empty++;
    harmonic += 1 / (1 << registers[i]);
  }
  const raw = ((0.7213 / (1 + 1.079 / REGISTERS)) * REGISTERS ** 2) / harmonic;
  return raw < 2.5 * REGISTERS && empty > 0 ? REGISTERS * Math.log(REGISTERS / empty) : raw;
}
