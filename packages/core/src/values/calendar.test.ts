import { expect, it } from "vitest";
import { addMonths, calendarDate, dayNumber, FIRST_DAY, isRealDate, LAST_DAY } from "./calendar.ts";

it("agrees with Date on days all through the calendar", () => {
  const wrong = [];
  for (let days = FIRST_DAY; days <= LAST_DAY; days += 11) {
    const date = new Date(days * 86_400_000);
    const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()];
    const found = calendarDate(days);
    const same = found.year === year && found.month === month && found.day === day;
    if (!same || dayNumber(year, month, day) !== days || !isRealDate(year, month, day)) wrong.push(date);
  }
  expect(wrong).toEqual([]);
});

it("knows the leap years and the short months", () => {
  expect([1900, 2000, 2024, 2026].map((year) => isRealDate(year, 2, 29))).toEqual([false, true, true, false]);
  expect([...Array(14).keys()].filter((month) => isRealDate(2026, month, 31))).toEqual([1, 3, 5, 7, 8, 10, 12]);
});

it("stops at the end of a shorter month", () => {
  expect(calendarDate(addMonths(dayNumber(2024, 12, 31), -10))).toEqual({ year: 2024, month: 2, day: 29 });
});
