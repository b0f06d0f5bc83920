import { expect, it } from "vitest";
import { print } from "./decimal.ts";
import { describeSeconds, parseDuration } from "./duration.ts";

it.each([
  ["2d", 0, "172800"],
  ["1h30m", 0, "5400"],
  ["1 Day 6 hours", 0, "108000"],
  ["1.5 min", 0, "90"],
  ["0.25s", 0, "0.25"],
  ["1 year 2 months -1 week", 14, "-604800"],
])("reads %s", (text, months, seconds) => {
  const duration = parseDuration(text);
  expect([duration.months, print(duration.seconds)]).toEqual([months, seconds]);
});

it.each(["", "2", "d", "2 dogs", "2d 3", "1.5 months"])("refuses %j", (text) => {
  expect(parseDuration(text)).toBeUndefined();
});

it("describes a time by its two largest units", () => {
  expect([0.5, 61, 3600, 183_725].map(describeSeconds)).toEqual([
    "less than a second",
    "1 minute 1 second",
    "1 hour",
    "2 days 3 hours",
  ]);
});
