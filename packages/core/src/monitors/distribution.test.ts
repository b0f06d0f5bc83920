import { describe, expect, it } from "vitest";
import { alarms, categories, findingsOnLast, numbers, profiled, wobbles } from "./history.fixture.ts";

const messages = (profiles, rows) => findingsOnLast(profiled(profiles, rows)).map(({ message }) => message);

describe("a column of numbers", () => {
  const after = (figures, name = "price", more = {}) =>
    [...wobbles(20, 0.01).map((factor) => numbers(50 * factor, 10)), figures].map((column) => ({
      [name]: { ...column, ...more },
    }));

  it("finds a change of unit", () => {
    expect(messages(after(numbers(5000, 1000)))).toEqual([
      expect.stringMatching(/^The mean of `price` is 5,000; 4\d[.\d]* to 5\d[.\d]* was expected\.$/),
    ]);
  });

  it("finds a spread that has changed about the same mean", () => {
    expect(messages(after(numbers(50, 30)))).toEqual([expect.stringMatching(/^The standard deviation of `price`/)]);
  });

  it("finds by the median a change that a long tail hides from the mean", () => {
    const tailed = (median) => ({ price: { ...numbers(median, median / 5), mean: 9000, stddev: 100_000 } });
    expect(messages([...Array(20).fill(tailed(50)), tailed(5000)])).toEqual([
      expect.stringMatching(/^The median of `price` is 5,000; /),
    ]);
  });

  it("lets one wild value pass", () => {
    expect(messages(after({ ...numbers(50, 10), mean: 1050, stddev: 31_623 }))).toEqual([]);
  });

  it("allows for the size of the batch", () => {
    expect(messages(after(numbers(55, 10)), 30)).toEqual([]);
    expect(messages(after(numbers(55, 10)), 3000)).toHaveLength(1);
  });

  it("lets a small shift pass, however sure it is", () => {
    expect(messages([...Array(20).fill({ n: numbers(50, 10) }), { n: numbers(52, 10) }], 1e7)).toEqual([]);
  });

  it("follows a running total", () => {
    expect(alarms(profiled(wobbles(60, 0.5).map((step, day) => ({ n: numbers(10 * day + step, 5) }))))).toEqual([]);
  });

  it.each([
    ["order_id", {}],
    ["orderId", {}],
    ["serial", { key: true }],
    ["placed", { type: "timestamp" }],
  ])("skips %s, which always moves", (name, more) => {
    expect(messages(after(numbers(5000, 10), name, more))).toEqual([]);
  });

  it("does not take `paid` for a key", () => {
    expect(messages(after(numbers(5000, 10), "paid"))).toHaveLength(1);
  });
});

describe("a column of categories", () => {
  const after = (tally, usual = { paid: 700, pending: 250, refunded: 50 }) =>
    [...Array(20).fill(usual), tally].map((each) => ({ status: categories(each) }));

  it("names the share that moved the most", () => {
    expect(messages(after({ paid: 500, pending: 200, refunded: 300 }))).toEqual([
      expect.stringMatching(/^"refunded" is 30% of `status`; /),
    ]);
  });

  it("allows for the size of the batch", () => {
    expect(messages(after({ paid: 10, pending: 10 }, { paid: 14, pending: 6 }), 20)).toEqual([]);
    expect(messages(after({ paid: 500, pending: 500 }, { paid: 700, pending: 300 }))).toHaveLength(1);
  });

  it("finds a new value in a closed set, once", () => {
    const profiles = after({ paid: 697, pending: 250, refunded: 50, PAID: 3 });
    expect(messages(profiles)).toEqual(['`status` has a new value, "PAID", in 3 rows.']);
    expect(messages([...profiles, profiles.at(-1)])).toEqual([]);
  });

  it("expects new values where rare ones keep turning up", () => {
    const profiles = Array.from({ length: 30 }, (_, day) => ({ city: categories({ Pune: 999, [`town ${day}`]: 1 }) }));
    expect(alarms(profiled(profiles))).toEqual([]);
  });

  it("skips a column that labels its batch", () => {
    const profiles = Array.from({ length: 30 }, (_, day) => ({ file: categories({ [`${day}.csv`]: 1000 }) }));
    expect(alarms(profiled(profiles))).toEqual([]);
  });

  it("finds a closed set that has become free text", () => {
    expect(messages(after({}).with(-1, { status: { distinct: 900 } }))).toEqual([
      "`status` has 900 distinct values; it had only 3.",
    ]);
  });

  it("shows no value of a column that is now `pii`", () => {
    expect(messages(after({}).with(-1, { status: { distinct: 3, pii: true } }))).toEqual([]);
  });
});
