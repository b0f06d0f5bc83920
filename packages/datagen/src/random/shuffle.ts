import type { Random } from "./random.ts";

const ROUNDS = 8;

/**
 * A random order of the numbers below `size` (at most 2^32), which is computed and never held: a Feistel network,
 * applied again until it lands below `size`. Its tables take the square root of the space that the order would.
 */
export class Shuffle {
  private readonly bits: number;
  private readonly mask: number;
  private readonly tables: DataView;

  constructor(
    private readonly size: number,
    random: Random,
  ) {
    this.bits = Math.max(3, Math.ceil((32 - Math.clz32(size - 1)) / 2));
    this.mask = (1 << this.bits) - 1;
    this.tables = random.bytes(2 * (ROUNDS << this.bits));
  }

  at(index: number): number {
    return this.walk(index, 0, 1);
  }

  indexOf(value: number): number {
    return this.walk(value, ROUNDS - 1, -1);
  }

  /** The halves are swapped once more at the end, so that the rounds in reverse order undo it. */
  private walk(start: number, firstRound: number, step: number): number {
    const { bits, mask, tables } = this;
    let value = start;
    do {
      let left = value >>> bits;
      let right = value & mask;
      for (let i = 0, round = firstRound; i < ROUNDS; i++, round += step) {
        const mixed = left ^ (tables.getUint16(2 * ((round << bits) | right), true) & mask);
        left = right;
        right = mixed;
      }
      value = ((right << bits) | left) >>> 0;
    } while (value >= this.size);
    return value;
  }
}
