import { expect, it } from "vitest";
import { ticksUpTo } from "./ticks.ts";

it.each([
  [0, [0, 1]],
  [3, [0, 1, 2, 3]],
  [1449, [0, 500, 1000, 1500]],
  [1_000_000, [0, 200_000, 400_000, 600_000, 800_000, 1_000_000]],
])("marks a peak of %i with round counts", (peak, ticks) => {
  expect(ticksUpTo(peak)).toEqual(ticks);
});

it("holds any peak, and leaves at most a quarter of the height above it", () => {
  for (let peak = 4; peak < 1e10; peak *= 1.01) {
    const share = peak / ticksUpTo(peak).at(-1);
    expect(share).toBeGreaterThanOrEqual(0.75);
    expect(share).toBeLessThanOrEqual(1);
  }
});
