import { CAPITAL_T, CAPITAL_Z, COLON, COMMA, DIGIT_ZERO, isDigit, MINUS, PLUS, POINT, SPACE } from "../bytes.ts";
import { LIMITS } from "../limits.ts";
import { FIRST_DAY, LAST_DAY, SECONDS_A_DAY } from "../values/calendar.ts";
import * as decimal from "../values/decimal.ts";
import { type Numbers, powerOfTen, SAFE } from "../vector/vectors.ts";
import { AS_WRITTEN, HAS_TIME, RESPELL, UNREADABLE } from "./reading.ts";

/** Letters in any case as one number, so that looking a word up makes no string. Ten letters fit. */
function wordCode(word: string): number {
  return [...word].reduce((code, letter) => code * 32 + (letter.charCodeAt(0) & 31), 0);
}

export function wordTable(words: [word: string, value: number][]): ReadonlyMap<number, number> {
  return new Map(words.map(([word, value]) => [wordCode(word), value]));
}

function namesTable(names: string): ReadonlyMap<number, number> {
  return wordTable(
    names.split(" ").flatMap((name, i) => [3, 4, 9].map((size): [string, number] => [name.slice(0, size), i + 1])),
  );
}

export const MONTH_NAMES = "january february march april may june july august september october november december";
export const WEEKDAY_NAMES = "monday tuesday wednesday thursday friday saturday sunday";
export const MONTHS = namesTable(MONTH_NAMES);
export const WEEKDAYS = namesTable(WEEKDAY_NAMES);
const HALF_DAYS = wordTable([
  ["am", 1],
  ["pm", 2],
]);
const UTC_NAMES = wordTable([
  ["z", 1],
  ["utc", 1],
  ["gmt", 1],
]);

/** Two-digit years follow POSIX: 69 to 99 are the 1900s. */
export function fullYear(twoDigits: number): number {
  return twoDigits + (twoDigits < 69 ? 2000 : 1900);
}

/** A cursor over the text of one date or timestamp, which gathers the time of day as it goes. */
export class Moment {
  bytes: Uint8Array = new Uint8Array();
  at = 0;
  end = 0;
  /** How many digits the last `number` had. */
  width = 0;
  hour = 0;
  minute = 0;
  second = 0;
  private fraction = 0;
  private places = 0;
  private offsetMinutes = 0;
  /** Whether the time so far is spelled as clean output may keep it: `T09:30:00`, then `Z`, `+02:00` or nothing. */
  private standard = false;

  begin(bytes: Uint8Array, start: number, end: number): void {
    this.bytes = bytes;
    this.at = start;
    this.end = end;
    this.hour = this.minute = this.second = this.fraction = this.places = this.offsetMinutes = 0;
    this.standard = false;
  }

  peek(): number {
    return this.at < this.end ? this.bytes[this.at] : -1;
  }

  take(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.at++;
    return true;
  }

  /** Reads up to `most` digits, and gives -1 if there are fewer than `fewest`. */
  number(fewest: number, most: number): number {
    const { bytes, at } = this;
    const limit = Math.min(this.end, at + most);
    let value = 0;
    let i = at;
    for (; i < limit && isDigit(bytes[i]); i++) value = value * 10 + (bytes[i] - DIGIT_ZERO);
    this.width = i - at;
    this.at = i;
    return this.width < fewest ? -1 : value;
  }

  /** Takes the next word if the table has it, and gives its value or 0. */
  word(table: ReadonlyMap<number, number>): number {
    const { bytes } = this;
    let code = 0;
    let i = this.at;
    for (; i < this.end && ((bytes[i] | 0x20) - 0x61) >>> 0 < 26; i++) code = code * 32 + (bytes[i] & 31);
    const value = i > this.at ? (table.get(code) ?? 0) : 0;
    if (value > 0) this.at = i;
    return value;
  }

  /** Spreadsheets and browsers put a narrow no-break space before AM and PM. */
  skipSpaces(): boolean {
    const { bytes, at } = this;
    while (this.take(SPACE));
    if (this.peek() === 0xe2 && bytes[this.at + 1] === 0x80 && bytes[this.at + 2] === 0xaf) this.at += 3;
    return this.at > at;
  }

  readFraction(fewest: number, most: number): boolean {
    this.fraction = this.number(fewest, Math.min(most, LIMITS.fractionOfSecondDigits));
    this.places = this.width;
    return this.fraction >= 0;
  }

  /** Turns the hour read so far into one of 24, if AM or PM comes next. */
  readHalfDay(): boolean {
    const half = this.word(HALF_DAYS);
    if (half > 0) this.hour = this.hour < 1 || this.hour > 12 ? -1 : (this.hour % 12) + 12 * (half - 1);
    return half > 0;
  }

  /** `Z`, `UTC`, `+02:00`, `+0200`, `+02` or `GMT+0200`. */
  readZone(): boolean {
    const named = this.word(UTC_NAMES) > 0;
    const sign = this.take(PLUS) ? 1 : this.take(MINUS) ? -1 : 0;
    if (sign === 0) return named;
    const hours = this.number(2, 2);
    const minutes = this.take(COLON) || isDigit(this.peek()) ? this.number(2, 2) : 0;
    this.offsetMinutes = (sign * (hours * 60 + minutes)) | 0;
    return hours >= 0 && hours <= 18 && minutes >= 0 && minutes < 60;
  }

  /** Reads what may follow a date in any spelling: nothing, or a time with optional seconds, half day and zone. */
  readTime(): boolean {
    if (this.at === this.end) return true;
    const start = this.at;
    if (!this.take(CAPITAL_T) && !this.take(CAPITAL_T | 0x20)) {
      this.take(COMMA);
      if (!this.skipSpaces()) return false;
    }
    this.hour = this.number(1, 2);
    if (!this.take(COLON)) return false;
    this.minute = this.number(2, 2);
    if (this.take(COLON)) this.second = this.number(2, 2);
    this.standard = this.bytes[start] === CAPITAL_T && this.at - start === "T09:30:00".length;
    if (this.at - start > "T09:30".length + 1 && (this.peek() === POINT || this.peek() === COMMA)) {
      if (this.bytes[this.at++] === COMMA) this.standard = false;
      if (!this.readFraction(1, LIMITS.fractionOfSecondDigits)) return false;
    }
    return this.at === this.end || this.readAfterTime();
  }

  private readAfterTime(): boolean {
    const { bytes, at, end } = this;
    if (end - at === 1 && bytes[at] === CAPITAL_Z) return this.take(CAPITAL_Z);
    this.standard &&= end - at === "+02:00".length && bytes[at + 3] === COLON && bytes[at] !== SPACE;
    this.skipSpaces();
    if (this.readHalfDay()) this.skipSpaces();
    return (this.at === end || this.readZone()) && this.at === end;
  }

  hasRealTime(): boolean {
    return this.hour >>> 0 < 24 && this.minute >>> 0 < 60 && this.second >>> 0 < 60;
  }

  /** Stores the day with the time that was read. `isoDate` is whether the date itself was spelled YYYY-MM-DD. */
  store(type: "date" | "timestamp", days: number, isoDate: boolean, out: Numbers, row: number): number {
    const time = this.hour * 3600 + this.minute * 60 + this.second;
    if (type === "date") {
      out.units[row] = days;
      return time !== 0 || this.fraction !== 0 || this.offsetMinutes !== 0 ? HAS_TIME : RESPELL;
    }
    const seconds = days * SECONDS_A_DAY + time - this.offsetMinutes * 60;
    if (seconds < FIRST_DAY * SECONDS_A_DAY || seconds >= (LAST_DAY + 1) * SECONDS_A_DAY) return UNREADABLE;
    const wholeUnits = seconds * powerOfTen(this.places);
    if (Math.abs(wholeUnits) + this.fraction <= SAFE) {
      out.units[row] = wholeUnits + this.fraction;
      out.scale[row] = this.places;
    } else out.set(row, decimal.add(decimal.of(seconds), decimal.of(this.fraction, this.places)));
    return isoDate && this.standard ? AS_WRITTEN : RESPELL;
  }
}
