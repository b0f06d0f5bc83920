import { printScore } from "@rowgate/core";
import { generateBatch } from "@rowgate/datagen";
import { describe, expect, it } from "vitest";
import { gradeRows } from "./grade.ts";

const truthOf = (rows, bad) => ({ format: 1, rows, defects: bad.map((row) => ({ row, kind: "odd" })) });
const upTo = (length) => Array.from({ length }, (_, row) => row);
const rowsOf = ({ defects }, keep = (_) => true) => defects.filter(keep).map(({ row }) => row);

const orders = await generateBatch("orders", { seed: 1 });
const { truth } = orders;
const bad = rowsOf(truth);

describe("the score", () => {
  it("is precision, recall and their harmonic mean, with a repeated row counted once", () => {
    expect(gradeRows([1, 2, 2, 2, 9], truthOf(10, [1, 2, 3, 4, 5]))).toMatchObject({
      ...{ true_positives: 2, false_positives: 1, false_negatives: 3, true_negatives: 4 },
      ...{ precision: 2 / 3, recall: 0.4, f1: 0.5, passed: false, flagged: 3 },
      kinds: [{ kind: "odd", rows: 5, caught: 2, recall: 0.4 }],
    });
  });

  it("is 0 for flagging nothing, or 1 if nothing is bad", () => {
    expect(gradeRows([], truthOf(5, [1]))).toMatchObject({ precision: 0, recall: 0, f1: 0, passed: false });
    expect(gradeRows([], truthOf(5, []))).toMatchObject({ precision: 1, recall: 1, f1: 1, passed: true });
    expect(gradeRows([2], truthOf(5, []))).toMatchObject({ f1: 0, passed: false });
  });

  it("passes on the bar", () => {
    const nine = [...upTo(9), 50];
    expect(gradeRows(nine, truthOf(100, upTo(10)))).toMatchObject({ f1: 0.9, passed: true });
    expect(gradeRows(nine, truthOf(100, upTo(10)), { minF1: 0.91 }).passed).toBe(false);
  });

  it("counts a row with two defects once, and towards both kinds", () => {
    const { true_positives, kinds, feedback } = gradeRows(bad, truth);
    expect([true_positives, kinds.map(({ caught }) => caught), feedback]).toEqual([68, [12, 20, 15, 13, 9], []]);
  });

  it("counts a row once for a kind that it has in two columns", () => {
    const defects = ["a", "b"].flatMap((column) => [1, 2].map((row) => ({ row, kind: "empty", column })));
    const { kinds, feedback } = gradeRows([1], { format: 1, rows: 5, defects });
    expect([kinds, feedback]).toMatchObject([[{ rows: 2, caught: 1 }], ["Missed 1 of 2 of `empty` (row 2)."]]);
  });

  it.each([
    [5, "there is no row 5"],
    [-1, "there is no row -1"],
    [1.5, '"1.5" is not a row number'],
    ["1", '"1" is not a row number'],
    [null, '"null" is not a row number'],
  ])("refuses the row %o", (row, message) => {
    expect(() => gradeRows([row], truthOf(5, []))).toThrow(message);
  });

  it("refuses an answer that is no list", () => {
    expect(() => gradeRows(undefined, truth)).toThrow("not a list");
  });

  it("is never printed as if it met a bar that it missed", () => {
    expect([printScore(8 / 9, 0.9), printScore(0.89996, 0.9), printScore(0.9998)]).toEqual([
      "0.889",
      "0.89996",
      "0.9998",
    ]);
  });
});

describe("a claim", () => {
  // 8 of 10 are caught, so F1 is 16/18.
  const passes = (claims) => gradeRows(upTo(8), truthOf(20, upTo(10)), { minF1: 0.5, claims }).passed;

  it.each([{ rows: 20, flagged: 8, f1: 16 / 18 }, { f1: 0.89 }, { f1: 0.8889 }])("holds as %o", (claims) => {
    expect(passes(claims)).toBe(true);
  });

  it.each([{ rows: 21 }, { flagged: 9 }, { f1: 0.9 }, { f1: 1 }, { f1: 0.891 }])("fails the grade as %o", (claims) => {
    expect(passes(claims)).toBe(false);
  });
});

describe("feedback", () => {
  const on = (rows, of = truth) => gradeRows(rows, of).feedback;

  it("names the kind that was missed", () => {
    expect(on(rowsOf(truth, ({ kind }) => kind !== "bad_date"))).toEqual([
      expect.stringMatching(/^Missed all 9 of `bad_date`: `order_date` is not a real date.*\(rows \d+, .* 4 more\)\.$/),
    ]);
  });

  it.each([
    [1, "1 too high"],
    [2, "line numbers"],
    [-1, "1 too low"],
  ])("notices rows that are off by %i", (shift, words) => {
    const shifted = bad.map((row) => row + shift).filter((row) => row >= 0 && row < 1000);
    expect(on(shifted)).toEqual([expect.stringContaining(words)]);
  });

  it("notices that only one copy of each duplicate is flagged", () => {
    const ids = orders.batch
      .split("\n")
      .slice(1)
      .map((line) => line.split(",")[0]);
    const flagged = rowsOf(truth, ({ kind, row }) => kind !== "duplicate" || ids.indexOf(ids[row]) < row);
    expect(on(flagged)).toEqual([expect.stringContaining("only one copy of each duplicate")]);
  });

  it("notices that a first copy, which is kept, is flagged", async () => {
    const shop = await generateBatch("shop", { seed: 1 });
    const lines = shop.batch.split("\n").slice(1);
    const copies = upTo(1000).filter((row) => lines.indexOf(lines[row]) !== lines.lastIndexOf(lines[row]));
    expect(on([...rowsOf(shop.truth), ...copies], shop.truth)).toEqual([
      expect.stringContaining("Flagged 20 clean rows: the first copy is kept"),
    ]);
  });

  it("explains a decoy that was flagged", () => {
    const zeros = orders.batch.split("\n").flatMap((line, i) => (line.includes(",0.00,") ? i - 1 : []));
    expect(on([...bad, ...zeros])).toEqual([
      expect.stringContaining("6 clean rows: an `amount` of exactly 0 is allowed"),
    ]);
  });

  it("notices that every row, or every clean one, is flagged", () => {
    expect(on(upTo(1000))).toEqual([expect.stringContaining("Every row was flagged")]);
    expect(on(upTo(1000).filter((row) => !bad.includes(row)))).toEqual([expect.stringContaining("the clean rows")]);
  });

  it("notices a 0 or a 1 for each row, in place of indexes", () => {
    expect(on(upTo(1000).map((row) => Number(bad.includes(row))))).toEqual([expect.stringContaining("a 0 or a 1")]);
  });

  it("sees no slip in rows that are flagged blindly", () => {
    expect(on(upTo(1000).filter((row) => row % 7 === 0)).join()).not.toMatch(/off by|These are/);
  });
});
