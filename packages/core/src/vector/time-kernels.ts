import { addMonths, type CalendarDate, calendarDate, FIRST_DAY, LAST_DAY, SECONDS_A_DAY } from "../values/calendar.ts";
import { floorAt } from "./number-kernels.ts";
import { FAILED, type Numbers, PRESENT } from "./vectors.ts";

/** 1 for a date, and the seconds in a day for a timestamp. */
export type UnitsADay = 1 | typeof SECONDS_A_DAY;

function mapDays(out: Numbers, a: Numbers, unitsADay: UnitsADay, count: number, map: (day: number) => number): void {
  for (let row = 0; row < count; row++) {
    out.state[row] = a.state[row];
    if (out.state[row] !== PRESENT) continue;
    out.units[row] = map(Math.floor(floorAt(a, row) / unitsADay));
    out.scale[row] = 0;
  }
}

export function toDate(out: Numbers, timestamps: Numbers, count: number): void {
  mapDays(out, timestamps, SECONDS_A_DAY, count, (day) => day);
}

export function datePart(out: Numbers, dates: Numbers, part: keyof CalendarDate, count: number): void {
  mapDays(out, dates, 1, count, (day) => calendarDate(day)[part]);
}

/** How far each time moves, in its own units, when months are added to it. */
export function spanOfMonths(out: Numbers, times: Numbers, unitsADay: UnitsADay, months: number, count: number): void {
  // Anything past the calendar's 10,000 years fails alike, and this keeps the day numbers within 32 bits.
  const bounded = Math.max(-150_000, Math.min(150_000, months));
  mapDays(out, times, unitsADay, count, (day) => (addMonths(day, bounded) - day) * unitsADay);
}

/** Fails the times that have been moved out of the years 1 to 9999. */
export function keepInCalendar(times: Numbers, unitsADay: UnitsADay, count: number): void {
  for (let row = 0; row < count; row++) {
    if (times.state[row] !== PRESENT) continue;
    const day = floorAt(times, row) / unitsADay;
    if (day < FIRST_DAY || day >= LAST_DAY + 1) times.state[row] = FAILED;
  }
}
