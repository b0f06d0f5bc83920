import { base, en, Faker } from "@faker-js/faker";
import type { Random } from "./random.ts";

export const POOL_SIZE = 4096;

/** Faker takes microseconds a value, so rows draw from pools that it fills as they are used. */
export class Pools {
  private readonly faker: Faker;

  constructor(private readonly random: Random) {
    const stream = random.fork("faker");
    this.faker = new Faker({ locale: [en, base], randomizer: { next: () => stream.fraction(), seed() {} } });
  }

  fresh<T>(make: (faker: Faker) => T): T {
    return make(this.faker);
  }

  /** Gives a function that draws from the pool, or returns the value at an index. */
  of<T>(make: (faker: Faker) => T, size = POOL_SIZE): (index?: number) => T {
    const values = new Array<T>(size);
    return (index = this.random.below(size)) => {
      values[index % size] ??= make(this.faker);
      return values[index % size];
    };
  }
}
