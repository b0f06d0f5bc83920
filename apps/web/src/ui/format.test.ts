import { expect, it } from "vitest";
import { ago, figure, moment, percent } from "./format.ts";

it("never rounds some to none, or most to all", () => {
  const shares = [0, 1e-7, 0.0021, 0.156, 0.9996, 0.9999999, 1];
  expect(shares.map(percent)).toEqual(["0%", "<0.01%", "0.21%", "15.6%", "99.96%", ">99.99%", "100%"]);
});

it("keeps the digits of a small figure, and an exact one as it is", () => {
  expect([0.000123456, 1234567.891, "9007199254740993"].map(figure)).toEqual([
    "0.000123",
    "1,234,567.89",
    "9007199254740993",
  ]);
});

it("tells times in UTC, and recent ones from now", () => {
  expect(moment("2026-08-05T01:00:00+05:30")).toBe("4 Aug 2026, 19:30 UTC");
  const times = ["08-05T11:59:30Z", "08-04T09:00:00Z", "08-01T12:00:00Z", "08-05T15:00:00Z", "03-01T00:00:00Z"];
  expect(times.map((time) => ago(`2026-${time}`, Date.parse("2026-08-05T12:00:00Z")))).toEqual([
    "just now",
    "27 hours ago",
    "4 days ago",
    "in 3 hours",
    "1 Mar 2026",
  ]);
});
