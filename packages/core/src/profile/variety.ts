/** Past this many distinct values, they are no longer counted one by one. */
export const FEW_VALUES = 64;

const SLOTS = FEW_VALUES * 4;
const REGISTER_BITS = 11;
const REGISTERS = 1 << REGISTER_BITS;

/** How varied a column is. */
export interface Variety {
  /** Each value's text and count, by its hash, while there are few. */
  frequencies?: Map<number, { value: string; count: number }>;
  /** A HyperLogLog, whose estimate is within about 2%. */
  registers: Uint8Array;
}

/** Counts values by their hashes. */
export class VarietyCounter {
  private readonly registers = new Uint8Array(REGISTERS);
  private readonly hashes = new Int32Array(SLOTS);
  private readonly counts = new Int32Array(SLOTS);
  private labels: Map<number, string> | undefined = new Map();

  /** `rows` has the row of each hash, for `label`. */
  add(hashes: Int32Array, rows: Int32Array, count: number, label: (row: number) => string): void {
    const { registers } = this;
    for (let i = this.labels ? this.countFew(this.labels, hashes, rows, count, label) : 0; i < count; i++) {
      observe(registers, hashes[i]);
    }
  }

  /** Returns how many it took before there were too many. */
  private countFew(
    labels: Map<number, string>,
    given: Int32Array,
    rows: Int32Array,
    count: number,
    label: (row: number) => string,
  ): number {
    const { hashes, counts } = this;
    for (let i = 0; i < count; i++) {
      const hash = given[i];
      let slot = hash & (SLOTS - 1);
      while (hashes[slot] !== hash && counts[slot] !== 0) slot = (slot + 1) & (SLOTS - 1);
      if (counts[slot]++ !== 0) continue;
      if (labels.size === FEW_VALUES) {
        this.labels = undefined;
        return i;
      }
      hashes[slot] = hash;
      labels.set(slot, label(rows[i]));
      observe(this.registers, hash);
    }
    return count;
  }

  result(): Variety {
    const { labels, hashes, counts, registers } = this;
    const entries = [...(labels ?? [])].map(([slot, value]) => [hashes[slot], { value, count: counts[slot] }] as const);
    return { frequencies: labels && new Map(entries), registers };
  }
}

function observe(registers: Uint8Array, hash: number): void {
  const register = hash & (REGISTERS - 1);
  const rank = Math.clz32(hash | (REGISTERS - 1)) + 1;
  if (rank > registers[register]) registers[register] = rank;
}

export function mergeVariety(into: Variety, { frequencies, registers }: Variety): void {
  for (let i = 0; i < REGISTERS; i++) if (registers[i] > into.registers[i]) into.registers[i] = registers[i];
  for (const [hash, { value, count }] of frequencies ?? []) {
    const known = into.frequencies?.get(hash);
    into.frequencies?.set(hash, { value: known?.value ?? value, count: count + (known?.count ?? 0) });
  }
  if (!frequencies || (into.frequencies?.size ?? 0) > FEW_VALUES) into.frequencies = undefined;
}

export function distinctOf({ frequencies, registers }: Variety, values: number): number {
  if (frequencies) return frequencies.size;
  let [empty, harmonic] = [0, 0];
  for (let i = 0; i < REGISTERS; i++) {
    if (registers[i] === 0) empty++;
    harmonic += 1 / (1 << registers[i]);
  }
  const raw = ((0.7213 / (1 + 1.079 / REGISTERS)) * REGISTERS ** 2) / harmonic;
  const estimate = raw < 2.5 * REGISTERS && empty > 0 ? REGISTERS * Math.log(REGISTERS / empty) : raw;
  return Math.min(values, Math.max(FEW_VALUES + 1, Math.round(estimate)));
}
