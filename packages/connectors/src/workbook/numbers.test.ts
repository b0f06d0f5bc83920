import { expect, it } from "vitest";
import { printerOf } from "./numbers.ts";

it.each([
  ["General", "19.989999999999998", "19.99"],
  ["General", "1.0000000000000001E-5", "0.00001"],
  ["General", "12345678901234567890", "12345678901234567890"],
  ["0.00", "12.345", "12.345"],
  ['#,##0.00 "€";[Red]-#,##0.00', "-1200", "-1200.00"],
  ["0.0%", "0.15", "0.15"],
  ["000\\-00", "420", "004-20"],
  ["h:mm", "0.375", "9:00"],
  ["d-mmm-yy", "1", "1900-01-01"],
  ["d-mmm-yy", "46115.999999999993", "2026-04-04"],
  ["d-mmm-yy", "46115.5", "2026-04-03 12:00:00"],
])("in the format %s, %s is %s", (format, stored, text) => {
  expect(printerOf(format, false)(stored, false)).toBe(text);
});

it("counts days from 1904 in a workbook that does", () => {
  expect(printerOf("yyyy-mm-dd", true)("366", false)).toBe("1905-01-01");
});

it("clears the noise of a formula's subtraction, and nothing else", () => {
  const print = printerOf("0.00", false);
  expect([100.1 - 100, 1 / 3, 1e-12].map((result) => print(String(result), true))).toEqual([
    "0.10",
    "0.333333333333333",
    "1e-12",
  ]);
});
