import { describe, expect, it } from "vitest";
import { freshSeed, Random } from "./random.ts";
import { Shuffle } from "./shuffle.ts";

const start = (random) => [random.word(), random.word()].join();

describe("Random", () => {
  it("uses every bit of a seed of 256", () => {
    const seeds = [0n, ...Array.from({ length: 256 }, (_, bit) => 1n << BigInt(bit))].map(
      (bits) => bits ^ (3n ** 161n),
    );
    expect(new Set(seeds.map((seed) => start(Random.from(seed)))).size).toBe(257);
  });

  it("takes a number and its text for the same seed", () => {
    expect(start(Random.from(7))).toBe(start(Random.from("7")));
  });

  it("forks the same stream whatever has been drawn", () => {
    const used = Random.from(1);
    used.word();
    expect(start(used.fork("a"))).toBe(start(Random.from(1).fork("a")));
    expect(start(used.fork("a"))).not.toBe(start(used.fork("b")));
  });

  it("makes fresh seeds of 128 bits", () => {
    expect(freshSeed()).toMatch(/^[\da-f]{32}$/);
    expect(freshSeed()).not.toBe(freshSeed());
  });
});

describe("Shuffle", () => {
  it.each([1, 2, 3, 64, 65, 1000, 4097])("has each number below %i once, and can be undone", (size) => {
    const shuffle = new Shuffle(size, Random.from(size));
    const indexes = Array.from({ length: size }, (_, i) => i);
    const order = indexes.map((i) => shuffle.at(i));
    expect(order.toSorted((a, b) => a - b)).toEqual(indexes);
    expect(order.map((value) => shuffle.indexOf(value))).toEqual(indexes);
  });
});
