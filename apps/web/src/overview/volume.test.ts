import { expect, it } from "vitest";
import { volumeOf } from "./volume.ts";

it("draws an empty batch as 0 rows, and leaves out a run that failed", () => {
  const newestFirst = [
    { status: "passed", rows: 12 },
    { status: "failed", rows: 0 },
    { status: "blocked", rows: 0 },
    { status: "quarantined", rows: 10 },
  ];
  expect(volumeOf(newestFirst)).toEqual([10, 0, 12]);
});
