// Dates as 2026-01-31, and timestamps as 2026-01-31T09:30:00Z, which is how clean output spells them.

import { CAPITAL_T, CAPITAL_Z, COLON, DIGIT_ZERO, MINUS } from "../bytes.ts";
import { dayNumber, isRealDate, SECONDS_A_DAY } from "../values/calendar.ts";
import { loadTexts, withRegisters } from "../vector/registers.ts";
import { copyRows, type Numbers, PRESENT, rowsSet, type Texts } from "../vector/vectors.ts";

export const NO_DATE = 2 ** 29;

/** Negative, unless both are digits. */
function twoDigits(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] - DIGIT_ZERO;
  const ones = bytes[(at + 1) | 0] - DIGIT_ZERO;
  return tens >>> 0 > 9 || ones >>> 0 > 9 ? -1e4 : (tens * 10 + ones) | 0;
}

/** Twice the day's number, and one more if it has no padding zero, and so may be from a program that does not pad. */
export function isoDateAt(bytes: Uint8Array, at: number): number {
  const year = (twoDigits(bytes, at) * 100 + twoDigits(bytes, (at + 2) | 0)) | 0;
  const month = twoDigits(bytes, (at + 5) | 0);
  const day = twoDigits(bytes, (at + 8) | 0);
  if (bytes[(at + 4) | 0] !== MINUS || bytes[(at + 7) | 0] !== MINUS || !isRealDate(year, month, day)) return NO_DATE;
  return (dayNumber(year, month, day) << 1) | (((9 - month) & (9 - day)) >>> 31);
}

/** The seconds since midnight of `T09:30:00Z`, or a negative number. */
function isoTimeAt(bytes: Uint8Array, at: number): number {
  const [hour, minute, second] = [twoDigits(bytes, at + 1), twoDigits(bytes, at + 4), twoDigits(bytes, at + 7)];
  const hasMarks = bytes[at] === CAPITAL_T && bytes[at + 3] === COLON && bytes[at + 6] === COLON;
  const isReal = hour >>> 0 < 24 && minute >>> 0 < 60 && second >>> 0 < 60;
  return hasMarks && bytes[at + 9] === CAPITAL_Z && isReal ? hour * 3600 + minute * 60 + second : -1;
}

/** Reads plain cells into `out`, and counts them by shape. `rest`, the rows of the others, is a view of a register. */
export const readPlainTimes = withRegisters(({ state, start, end, result: { units }, rows }) => {
  const loop = (bytes: Uint8Array, count: number, isDate: boolean) => {
    let left = 0;
    let either = 0;
    for (let row = 0; row < count; row++) {
      if (state[row] !== PRESENT) continue;
      const at = start[row];
      const date = end[row] - at === (isDate ? 10 : 20) ? isoDateAt(bytes, at) : NO_DATE;
      const time = isDate || date === NO_DATE ? 0 : isoTimeAt(bytes, at + 10);
      if (date === NO_DATE || time < 0) rows[left++] = row;
      else {
        units[row] = isDate ? date >> 1 : (date >> 1) * SECONDS_A_DAY + time;
        either += date & 1;
      }
    }
    return { left, either };
  };

  return (cells: Texts, out: Numbers, count: number, isDate: boolean) => {
    loadTexts(cells, count);
    const { left, either } = loop(cells.store.bytes, count, isDate);
    copyRows(out.units, units, count);
    out.scale.fill(0, 0, count);
    const padded = count - rowsSet(cells.state, count).length - left - either;
    return { rest: rows.subarray(0, left), padded, either };
  };
});
