import fc from "fast-check";
import { expect, it } from "vitest";
import { judgeFreshness } from "./freshness.ts";
import { categories, counts, numbers, profiled, START, steady } from "./history.fixture.ts";
import { historySlices, latest } from "./history.ts";
import { judgeBatch, replay } from "./judge.ts";
import { SIGNALS } from "./settings.ts";
import { DAY, HOUR } from "./time.ts";

const mostly = (usual, odd) => fc.oneof({ arbitrary: fc.constant(usual), weight: 8 }, { arbitrary: odd, weight: 1 });
const arrival = fc.record({
  gaps: mostly(1, fc.double({ min: 0.01, max: 5, noNaN: true })),
  rows: mostly(1000, fc.integer({ min: 0, max: 5000 })),
  nulls: mostly(0.05, fc.constantFrom(0, 0.5, 1)),
  mean: mostly(50, fc.integer({ min: -5000, max: 5000 })),
  status: mostly("paid", fc.constantFrom("PAID", "void")),
  name: mostly("note", fc.constant("notes")),
});

/** Histories with incidents of every kind. */
const histories = fc
  .tuple(
    fc.constantFrom(HOUR, 7 * HOUR, DAY, 7 * DAY),
    fc.array(arrival, { minLength: 20, maxLength: 70, size: "max" }),
  )
  .map(([gap, arrivals]) => {
    let at = START;
    return arrivals.map(({ gaps, rows, nulls, mean, status, name }) => {
      const columns = {
        [name]: { nulls: Math.round(rows * nulls) },
        price: numbers(mean, 10),
        status: categories({ [status]: rows }),
      };
      at += Math.round(gaps * gap);
      return { ...profiled([columns], rows)[0], at };
    });
  });

const live = (history, batch) =>
  [judgeFreshness(history, batch.at, {}), ...judgeBatch(history, batch, {})].filter(Boolean);

it("gives a batch the same verdict whatever comes later, in a replay and in a run", () => {
  const signals = new Set();
  fc.assert(
    fc.property(histories, (batches) => {
      const replayed = replay(batches, {});
      for (const [i, batch] of batches.entries()) {
        const atTheTime = live(batches.slice(0, i), batch);
        expect(replayed[i].findings).toEqual(atTheTime);
        // As a backfill finds it, with the later batches already recorded.
        expect(live(batches.toSpliced(i, 1), batch)).toEqual(atTheTime);
        for (const { signal } of atTheTime) signals.add(signal);
      }
    }),
    { seed: 1, numRuns: 25 },
  );
  expect(signals).toEqual(new Set(SIGNALS));
});

it("gives each finding a band that JSON can hold", () => {
  fc.assert(
    fc.property(histories, (batches) => {
      const findings = replay(batches, {}).flatMap((verdict) => verdict.findings);
      for (const { observed, expected, message } of findings) {
        expect([observed, expected.low, expected.high].filter(Number.isFinite), message).toHaveLength(3);
        expect(expected.low, message).toBeLessThanOrEqual(expected.high);
      }
    }),
    { seed: 2, numRuns: 40 },
  );
});

it("reads no more of a long history than its slices", () => {
  const history = counts(steady(10_000), { gap: HOUR });
  const batch = { at: history.at(-1).at + HOUR, rows: 10, published: true };
  const slices = new Set(historySlices(batch.at).flatMap(({ until, limit }) => latest(history, until, limit)));
  const read = history.filter((past) => slices.has(past));
  expect(read).toHaveLength(2100);
  expect(judgeBatch(history, batch, {})).toHaveLength(1);
  expect(judgeBatch(read, batch, {})).toEqual(judgeBatch(history, batch, {}));
});
