export const SECONDS_A_DAY = 86_400;

// Both conversions count years from 1 March, which puts the leap day last and makes months a straight line.
const DAYS_BEFORE_1970 = 719_468;

export function daysInMonth(year: number, month: number): number {
  if (month !== 2) return 30 + ((month + (month >> 3)) & 1);
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
}

export function isRealDate(year: number, month: number, day: number): boolean {
  return year >= 1 && month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= daysInMonth(year, month));
}

function daysBeforeYear(year: number): number {
  const centuries = (year / 100) | 0;
  return year * 365 + (year >> 2) - centuries + (centuries >> 2);
}

/** Days since 1970-01-01 of a real date in the years 1 to 9999. */
export function dayNumber(year: number, month: number, day: number): number {
  // All ones in January and February, which spares the CPU a branch that it cannot foresee.
  const early = (month - 3) >> 31;
  const dayOfYear = (((153 * (month - 3 + (early & 12)) + 2) / 5) | 0) + day - 1;
  return daysBeforeYear(year + early) + dayOfYear - DAYS_BEFORE_1970;
}

export const FIRST_DAY = dayNumber(1, 1, 1);
export const LAST_DAY = dayNumber(9999, 12, 31);

export interface CalendarDate {
  year: number;
  month: number;
  day: number;
}

export function calendarDate(days: number): CalendarDate {
  const elapsed = days + DAYS_BEFORE_1970;
  let year = ((elapsed + 2) / 365.2425) | 0;
  if (daysBeforeYear(year) > elapsed) year--;
  const dayOfYear = elapsed - daysBeforeYear(year);
  const sinceMarch = ((5 * dayOfYear + 2) / 153) | 0;
  return {
    year: sinceMarch >= 10 ? year + 1 : year,
    month: sinceMarch >= 10 ? sinceMarch - 9 : sinceMarch + 3,
    day: dayOfYear - (((153 * sinceMarch + 2) / 5) | 0) + 1,
  };
}

/** The same day of the month, or the month's last: 31 January and a month is the end of February. */
export function addMonths(days: number, months: number): number {
  const date = calendarDate(days);
  const elapsed = date.year * 12 + date.month - 1 + months;
  const year = Math.floor(elapsed / 12);
  const month = elapsed - year * 12 + 1;
  return dayNumber(year, month, Math.min(date.day, daysInMonth(year, month)));
}
