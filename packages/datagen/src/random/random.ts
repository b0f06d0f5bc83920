import { type Cipher, createCipheriv, createHash, createHmac, randomBytes } from "node:crypto";

/** Any text or whole number. `7` and `"7"` are the same seed. */
export type Seed = string | number | bigint;

const BYTES_AT_A_TIME = 2 ** 14;

/** 128 fresh bits. */
export function freshSeed(): string {
  return randomBytes(16).toString("hex");
}

/**
 * Random numbers from a cipher's key stream. A batch shows thousands of draws, from which the state of an ordinary
 * generator could be worked out, and with it the truth.
 */
export class Random {
  private readonly cipher: Cipher;
  private words: DataView = new DataView(new ArrayBuffer(0));
  private at = BYTES_AT_A_TIME;

  static from(seed: Seed): Random {
    return new Random(createHash("sha256").update(String(seed)).digest());
  }

  private constructor(private readonly key: Uint8Array) {
    this.cipher = createCipheriv("aes-256-ctr", key, new Uint8Array(16));
  }

  /** A stream of its own, which does not depend on what has been drawn from this one. */
  fork(label: string): Random {
    return new Random(createHmac("sha256", this.key).update(label).digest());
  }

  bytes(length: number): DataView {
    const { buffer, byteOffset } = this.cipher.update(new Uint8Array(length));
    return new DataView(buffer, byteOffset, length);
  }

  word(): number {
    if (this.at === BYTES_AT_A_TIME) {
      this.words = this.bytes(BYTES_AT_A_TIME);
      this.at = 0;
    }
    this.at += 4;
    return this.words.getUint32(this.at - 4, true);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return this.word() / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  /** Both ends are included. */
  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  /** Like `between`, but mostly near `least`, as prices and quantities are. */
  skewed(least: number, most: number): number {
    return least + Math.floor(this.fraction() * this.fraction() * (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let i = result.length - 1; i > 0; i--) {
      const other = this.below(i + 1);
      [result[i], result[other]] = [result[other], result[i]];
    }
    return result;
  }
}
