import { hash } from "node:crypto";

/** A bit for each key's hash. It may take a new key for one that it has seen, which only costs another try. */
export class SeenKeys {
  private readonly bits: Uint8Array;

  constructor(keys: number) {
    this.bits = new Uint8Array(Math.min(Math.max(4 * keys, 2 ** 18), 2 ** 28));
  }

  placeOf(key: string): number {
    return Number.parseInt(hash("md5", key).slice(0, 10), 16) % (8 * this.bits.length);
  }

  has(place: number): boolean {
    return (this.bits[place >>> 3] & (1 << (place & 7))) !== 0;
  }

  add(place: number): void {
    this.bits[place >>> 3] |= 1 << (place & 7);
  }
}
