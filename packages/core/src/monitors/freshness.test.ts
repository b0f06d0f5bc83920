import { describe, expect, it } from "vitest";
import { judgeFreshness } from "./freshness.ts";
import { counts, START, steady } from "./history.fixture.ts";
import { DAYS_OF_WEEK } from "./settings.ts";
import { DAY, HOUR, MINUTE } from "./time.ts";

describe("with an sla", () => {
  const judge = (sla, last, now) =>
    judgeFreshness(counts([1], { start: Date.parse(last) }), Date.parse(now), { sla })?.message;
  const bySeven = (timeZone, days = DAYS_OF_WEEK) => ({ readyBy: 7 * 60, timeZone, days });

  it("gives a timer a little grace", () => {
    expect(judge({ everySeconds: 3600 }, "2025-02-03T06:00Z", "2025-02-03T07:02Z")).toBeUndefined();
    expect(judge({ everySeconds: 3600 }, "2025-02-03T06:00Z", "2025-02-03T07:10Z")).toBe(
      "No batch has come for 1 hour 10 minutes; one is due every 1 hour.",
    );
  });

  it.each([
    ["in its zone", bySeven("Asia/Kolkata"), "2025-02-03T01:00Z", "2025-02-04T01:30Z"],
    ["after a late batch", bySeven("UTC"), "2025-02-03T15:00Z", "2025-02-04T07:00Z"],
    ["after a load the evening before", bySeven("UTC"), "2025-02-03T23:00Z", "2025-02-05T07:00Z"],
    ["when the clocks go forward", bySeven("America/New_York"), "2025-03-08T11:00Z", "2025-03-09T11:00Z"],
    ["when the clocks go back", bySeven("America/New_York"), "2025-11-01T10:00Z", "2025-11-02T12:00Z"],
    ["after a batch with a bare date", bySeven("America/Los_Angeles"), "2025-02-03", "2025-02-04T15:00Z"],
    ["after a weekend", bySeven("UTC", ["mon", "fri"]), "2025-02-07T06:00Z", "2025-02-10T07:00Z"],
  ])("finds the deadline %s", (_, sla, last, due) => {
    expect(judge(sla, last, due)).toBeUndefined();
    expect(judge(sla, last, due.replace("Z", ":01Z"))).toContain(`one was due by 07:00 on ${due.slice(0, 10)}`);
  });
});

describe("with no sla", () => {
  const isLate = (batches, wait, settings = {}) => Boolean(judgeFreshness(batches, batches.at(-1).at + wait, settings));

  it("learns a daily rhythm", () => {
    expect([25, 32].map((hours) => isLate(counts(steady(10)), hours * HOUR))).toEqual([false, true]);
  });

  it("expects the pause of a weekend on a Friday alone", () => {
    const weekdays = counts(steady(26)).filter(({ at }) => ((at - START) / DAY) % 7 < 5);
    expect([3, 4].map((days) => isLate(weekdays, days * DAY))).toEqual([false, true]);
    expect(isLate(weekdays.slice(0, -1), 2 * DAY)).toBe(true);
  });

  it("sees no rhythm in a few batches, or in one sitting", () => {
    expect(isLate(counts(steady(6)), 30 * DAY)).toBe(false);
    expect(isLate(counts(steady(30), { gap: MINUTE }), 30 * DAY)).toBe(false);
  });

  it("can be turned off", () => {
    expect(isLate(counts(steady(10)), 30 * DAY, { monitors: { freshness: { action: "off" } } })).toBe(false);
  });
});
