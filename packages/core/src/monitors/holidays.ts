import { calendarDate, dayNumber } from "../values/calendar.ts";
import { DAY } from "./time.ts";

const MONDAY = 1;
const THURSDAY = 4;
const FRIDAY = 5;

/**
 * Whether much of the world's business stops on this date. A dataset's country is not known, so this only ever
 * widens a band. Other holidays are learnt from the year before.
 */
export function isCommonHoliday(at: number): boolean {
  const days = Math.floor(at / DAY);
  const { year, month, day } = calendarDate(days);
  const weekday = new Date(at).getUTCDay();
  const falls = (on: number, inMonth: number, from: number) =>
    weekday === on && month === inMonth && day >= from && day < from + 7;
  const sinceEaster = days - easterOf(year);
  return (
    isYearEnd(at) ||
    (sinceEaster >= -2 && sinceEaster <= 1) ||
    (month === 5 && day === 1) ||
    (month === 7 && day === 4) ||
    falls(MONDAY, 5, 25) || // Memorial Day, and Britain's spring bank holiday
    falls(MONDAY, 9, 1) || // Labor Day
    falls(THURSDAY, 11, 22) || // Thanksgiving
    falls(FRIDAY, 11, 23)
  );
}

/** From Christmas Eve to 2 January. */
export function isYearEnd(at: number): boolean {
  const { month, day } = calendarDate(Math.floor(at / DAY));
  return (month === 12 && day >= 24) || (month === 1 && day <= 2);
}

/** Gauss's rule: the Sunday after the first full moon of spring. */
function easterOf(year: number): number {
  const century = Math.floor(year / 100);
  const lunarShift = 15 + century - Math.floor(century / 4) - Math.floor((13 + 8 * century) / 25);
  const age = (19 * (year % 19) + lunarShift) % 30;
  const fullMoon = dayNumber(year, 3, 21) + age - (age === 29 || (age === 28 && year % 19 > 10) ? 1 : 0);
  return fullMoon + 7 - new Date(fullMoon * DAY).getUTCDay();
}
