import { describe, expect, it } from "vitest";
import { alarms, counts, findingsOnLast, START, steady, wobbles } from "./history.fixture.ts";
import { isCommonHoliday } from "./holidays.ts";
import { DAY, HOUR, WEEK } from "./time.ts";

const weekly = (days) => steady(days).map((rows, day) => (day % 7 < 5 ? rows : rows / 4));
const range = (from, count) => Array.from({ length: count }, (_, i) => from + i);

describe("daily batches", () => {
  it("says what came and what was expected", () => {
    expect(findingsOnLast(counts([...Array(14).fill(10_000), 4000]))).toEqual([
      {
        signal: "volume",
        observed: 4000,
        expected: { low: 7000, high: 17_000 },
        message: "The batch has 4,000 rows; 7,000 to 17,000 was expected.",
      },
    ]);
  });

  it("is silent for the first seven", () => {
    expect(alarms(counts([...steady(6), 0]))).toEqual([]);
    expect(alarms(counts([...steady(7), 0]))).toEqual([7]);
  });

  it.each([
    [0, [28]],
    [600, [28]],
    [800, []],
    [1500, []],
    [2000, [28]],
  ])("after about 1,000 rows a day, judges %i", (rows, expected) => {
    expect(alarms(counts([...steady(28), rows, ...steady(7)]))).toEqual(expected);
  });

  it("expects quiet weekends, and finds a weekday that is as quiet", () => {
    expect(alarms(counts(weekly(56).with(44, 250)))).toEqual([44]);
  });

  it("follows growth", () => {
    expect(alarms(counts(steady(120).map((rows, day) => rows * 1.02 ** day)))).toEqual([]);
  });

  it("leaves a handful of rows to chance", () => {
    expect(alarms(counts([...Array(20).fill(6), 2, 12]))).toEqual([]);
  });

  it("widens the band of a noisy dataset", () => {
    expect(alarms(counts(wobbles(120, 0.5).map((factor) => 1000 * factor))).filter((day) => day > 21)).toEqual([]);
  });

  it("adopts a new level after five alarms", () => {
    expect(alarms(counts([...steady(28), ...steady(28, 3000)]))).toEqual(range(28, 5));
  });

  it("does not alarm again when a long outage ends", () => {
    expect(alarms(counts([...steady(28), ...steady(8, 300), ...steady(14)]))).toEqual(range(28, 5));
  });

  it("keeps a new level through one batch at the old one", () => {
    expect(alarms(counts([...steady(28), ...steady(8, 3000), 1000, ...steady(28, 3000)]))).toEqual(range(28, 5));
  });

  it("never adopts a level of zero", () => {
    expect(alarms(counts([...steady(28), ...Array(30).fill(0)]))).toEqual(range(28, 30));
  });

  it("adopts at once a level that was marked as expected", () => {
    const batches = counts([...steady(28), ...steady(14, 3000)]);
    expect(alarms(batches.with(28, { ...batches[28], expected: ["volume"] }))).toEqual([28]);
  });

  it("accepts empty weekends where they are routine", () => {
    const rows = steady(56).map((count, day) => (day % 7 < 5 ? count : 0));
    expect(alarms(counts(rows.with(44, 0))).filter((day) => day > 21)).toEqual([44]);
  });

  it("excuses a drop that the same date showed last year", () => {
    const rows = steady(420).with(40, 500);
    expect(alarms(counts(rows.with(405, 500).with(412, 500).with(416, 500)))).toEqual([40, 412, 416]);
  });

  it("lets a common holiday be as quiet as a weekend, and no quieter", () => {
    const until = (date, rows) => counts([...weekly(56), ...weekly(3), rows], { start: Date.parse(date) - 59 * DAY });
    expect(findingsOnLast(until("2025-11-27", 250))).toEqual([]);
    expect(findingsOnLast(until("2025-11-27", 50))).toHaveLength(1);
    expect(findingsOnLast(until("2025-11-20", 250))).toHaveLength(1);
  });

  it("obeys its settings", () => {
    const judged = (rows, volume) => findingsOnLast(counts([...steady(28), rows]), { monitors: { volume } }).length;
    expect([judged(0, { action: "off" }), judged(640, { sensitivity: "low" }), judged(640, {})]).toEqual([0, 0, 1]);
    expect([judged(740, { sensitivity: "high" }), judged(740, {})]).toEqual([1, 0]);
  });
});

describe("other cadences", () => {
  it("learns the hours of the day", () => {
    const rows = steady(24 * 16).map((count, hour) => (hour % 24 < 12 ? count : count / 10));
    const found = alarms(counts(rows.with(24 * 15 + 3, 100), { gap: HOUR }));
    expect(found.filter((hour) => hour >= 48)).toEqual([24 * 15 + 3]);
  });

  it("does not take two bad days for a new level", () => {
    expect(alarms(counts([...steady(200), ...steady(48, 200)], { gap: HOUR }))).toEqual(range(200, 48));
  });

  it("judges weekly batches", () => {
    expect(alarms(counts([...steady(10), 400], { gap: WEEK }))).toEqual([10]);
  });

  it("judges batches that come at no set times by their daily totals", () => {
    const day = (index, total) => {
      const parts = wobbles(4 + (index % 3), 0.95, index + 1);
      const whole = parts.reduce((sum, part) => sum + part);
      const times = wobbles(parts.length, 1, index + 100).map((factor) => START + index * DAY + factor * 8 * HOUR);
      return times.sort().map((at, i) => ({ at, rows: Math.ceil((total * parts[i]) / whole), published: true }));
    };
    const batches = range(0, 30).flatMap((index) => day(index, index === 25 ? 3000 : 10_000));
    const found = alarms(batches).filter((i) => batches[i].at > START + 10 * DAY);
    expect(found.map((i) => findingsOnLast(batches.slice(0, i + 1))[0].message)).toEqual([
      expect.stringMatching(/^The batches of 2025-02-28 brought 3,00\d rows in all/),
    ]);
  });
});

it.each(["2024-03-31", "2025-04-20", "2026-04-05", "2038-04-25", "2049-04-18"])("knows that %s is Easter", (date) => {
  const around = [-3, -2, 1, 2].map((days) => isCommonHoliday(Date.parse(date) + days * DAY));
  expect(around).toEqual([false, true, true, false]);
});
