// Writes values as a column's `format` asks.

import type { Column } from "@rowgate/core";
import {
  calendarDate,
  type Decimal,
  dayNumber,
  decimal,
  FIRST_DAY,
  isTime,
  LAST_DAY,
  SECONDS_A_DAY,
} from "@rowgate/core/values";
import { padded } from "../spelling.ts";
import { wholeOf } from "./interpret.ts";

export interface Spelling {
  /** The nearest value that it can write, if there is one. */
  fit(value: Decimal): Decimal | undefined;
  write(value: Decimal): string;
}

const MONTHS = "January February March April May June July August September October November December".split(" ");
const WEEKDAYS = "Thursday Friday Saturday Sunday Monday Tuesday Wednesday".split(" ");

function momentOf(seconds: number) {
  const days = Math.floor(seconds / SECONDS_A_DAY);
  const time = seconds - days * SECONDS_A_DAY;
  const { year, month, day } = calendarDate(days);
  const [hour, minute, second] = [Math.floor(time / 3600), Math.floor(time / 60) % 60, time % 60];
  return { year, month, day, weekday: ((days % 7) + 7) % 7, hour, minute, second };
}

type Moment = ReturnType<typeof momentOf>;

const PARTS: [token: RegExp, write: (moment: Moment, width: number) => string][] = [
  [/^[yY]+$/, ({ year }, width) => padded(year, 4).slice(-width)],
  [/^MMM+$/, ({ month }, width) => MONTHS[month - 1].slice(0, width === 3 ? 3 : undefined)],
  [/^M+$/, ({ month }, width) => padded(month, width)],
  [/^[dD]+$/, ({ day }, width) => padded(day, width)],
  [/^E+$/, ({ weekday }, width) => WEEKDAYS[weekday].slice(0, width < 4 ? 3 : undefined)],
  [/^H+$/, ({ hour }, width) => padded(hour, width)],
  [/^h+$/, ({ hour }, width) => padded(hour % 12 || 12, width)],
  [/^m+$/, ({ minute }, width) => padded(minute, width)],
  [/^s+$/, ({ second }, width) => padded(second, width)],
  [/^S+$/, (_, width) => "0".repeat(width)],
  [/^[aA]$/, ({ hour }) => (hour < 12 ? "AM" : "PM")],
  [/^X+$/, () => "Z"],
  [/^[xZ]+$/, () => "+0000"],
  [/^z$/, () => "UTC"],
];

function timeSpelling(type: "date" | "timestamp", format?: string): Spelling {
  const pattern = format ?? (type === "date" ? "yyyy-MM-dd" : "yyyy-MM-dd'T'HH:mm:ssX");
  const tokens: string[] = pattern.match(/'[^']*'|([a-zA-Z])\1*|./gsu) ?? [];
  const parts = tokens.map((token) => {
    const write = PARTS.find(([shape]) => shape.test(token))?.[1];
    const text = token.replace(/^'(.*)'$/s, "$1") || "'";
    return (moment: Moment) => write?.(moment, token.length) ?? text;
  });
  const [month, day, hour, minute, second, shortYear] = [/^M/, /^[dD]/, /^[hH]/, /^m/, /^s/, /^(yy|YY)$/].map((shape) =>
    tokens.some((token) => shape.test(token)),
  );
  const [first, last] = shortYear ? [dayNumber(1969, 1, 1), dayNumber(2068, 12, 31)] : [FIRST_DAY, LAST_DAY];
  const unit = type === "date" ? SECONDS_A_DAY : 1;
  return {
    fit(value) {
      const seconds = wholeOf(value) * unit;
      if (seconds < first * SECONDS_A_DAY || seconds >= (last + 1) * SECONDS_A_DAY) return undefined;
      const at = momentOf(seconds);
      const time = (hour ? at.hour * 3600 : 0) + (minute ? at.minute * 60 : 0) + (second ? at.second : 0);
      return decimal.of((dayNumber(at.year, month ? at.month : 1, day ? at.day : 1) * SECONDS_A_DAY + time) / unit);
    },
    write(value) {
      const moment = momentOf(wholeOf(value) * unit);
      return parts.map((part) => part(moment)).join("");
    },
  };
}

const SAMPLE = /^([^\d.,+-]*)\d+(?:([,.'’\s])\d{3})?(?:\2\d{3})*(?:([,.])\d+)?([^\d.,]*)$/;
const MOST_DIGITS = 10n ** 38n;

function numberSpelling({ type, format = "1" }: Column): Spelling {
  const [, prefix = "", group = "", point = group === "." ? "," : ".", suffix = ""] = SAMPLE.exec(format) ?? [];
  return {
    fit(value) {
      const fitted = type === "integer" ? decimal.round(value, 0) : value;
      return fitted.units < MOST_DIGITS && -fitted.units < MOST_DIGITS ? fitted : undefined;
    },
    write(value) {
      const [whole, fraction] = decimal.print(value).replace("-", "").split(".");
      const digits = group ? whole.replace(/\B(?=(\d{3})+$)/g, group) : whole;
      return `${value.units < 0n ? "-" : ""}${prefix}${digits}${fraction ? point + fraction : ""}${suffix}`;
    },
  };
}

const BOOLEANS: Spelling = {
  fit: ({ units }) => decimal.of(units > 0n ? 1 : 0),
  write: ({ units }) => String(units > 0n),
};

/** For any column that is not text. */
export function spellingOf(column: Column): Spelling {
  if (isTime(column.type)) return timeSpelling(column.type, column.format);
  return column.type === "boolean" ? BOOLEANS : numberSpelling(column);
}
