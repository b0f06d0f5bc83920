import { expect, it } from "vitest";
import { alarms, findingsOnLast, profiled, wobbles } from "./history.fixture.ts";

const withNulls = (counts, rows) =>
  profiled(
    counts.map((nulls) => ({ email: { nulls: Math.round(nulls) } })),
    rows,
  );
const about = (nulls, batches, spread = 0.1) => wobbles(batches, spread).map((factor) => nulls * factor);

it("finds a jump, and names the column", () => {
  expect(findingsOnLast(withNulls([...about(50, 20), 300]))).toMatchObject([
    {
      signal: "null_rate",
      column: "email",
      observed: 0.3,
      message: expect.stringMatching(/^`email` is missing in 30% of rows; [\d.]+% to [\d.]+% was expected\.$/),
    },
  ]);
});

it("finds blanks that have been filled", () => {
  expect(alarms(withNulls([...about(200, 20), 0]))).toEqual([20]);
});

it("is silent for the first seven", () => {
  expect(alarms(withNulls([...about(50, 6), 900]))).toEqual([]);
});

it("allows for the size of the batch", () => {
  expect(alarms(withNulls([...Array(20).fill(2), 5], 20))).toEqual([]);
  expect(alarms(withNulls([...Array(20).fill(200), 500], 2000))).toEqual([20]);
});

it("needs more than one point of change, however sure it is", () => {
  expect(alarms(withNulls([...Array(20).fill(0), 9000], 1e6))).toEqual([]);
  expect(alarms(withNulls([...Array(20).fill(0), 11_000], 1e6))).toEqual([20]);
});

it("allows for a rate that has always varied", () => {
  expect(alarms(withNulls(about(20_000, 60, 0.5), 100_000)).filter((day) => day > 14)).toEqual([]);
});

const stepped = withNulls([...about(50, 30), ...about(400, 40)]);

it("adopts a rate that lasts", () => {
  expect(alarms(stepped)).toEqual([30, 31, 32, 33, 34]);
});

it("adopts at once a rate that was marked as expected", () => {
  expect(alarms(stepped.with(30, { ...stepped[30], expected: ["null_rate"] }))).toEqual([30]);
});

it("still accepts the old rate after one odd batch was marked as expected", () => {
  const batches = withNulls(about(50, 60).with(30, 400));
  expect(alarms(batches.with(30, { ...batches[30], expected: ["null_rate"] }))).toEqual([30]);
});

it("leaves alone a column that it is told to ignore", () => {
  expect(alarms(stepped, { monitors: { null_rate: { ignore: ["email"] } } })).toEqual([]);
});
