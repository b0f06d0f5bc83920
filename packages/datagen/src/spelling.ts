import { calendarDate } from "@rowgate/core/values";

export function padded(number: number, width = 2): string {
  return String(number).padStart(width, "0");
}

/** A day since 1970, as YYYY-MM-DD. */
export function isoDate(days: number): string {
  const { year, month, day } = calendarDate(days);
  return `${padded(year, 4)}-${padded(month)}-${padded(day)}`;
}

const CENTS = Array.from({ length: 100 }, (_, cents) => `.${padded(cents)}`);

export function money(cents: number): string {
  const size = Math.abs(cents);
  return `${cents < 0 ? "-" : ""}${Math.floor(size / 100)}${CENTS[size % 100]}`;
}

export function centsOf(amount: string): number {
  return Math.round(Number(amount) * 100);
}
