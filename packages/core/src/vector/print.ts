// Writes values in the one spelling that clean output uses.

import { type ByteBuffer, CAPITAL_T, CAPITAL_Z, COLON, DIGIT_ZERO, encode, MINUS, POINT } from "../bytes.ts";
import { calendarDate, SECONDS_A_DAY } from "../values/calendar.ts";
import type { Decimal } from "../values/decimal.ts";
import * as decimal from "../values/decimal.ts";
import type { ValueType } from "../values/types.ts";
import { floorAt } from "./number-kernels.ts";
import { Numbers, PRESENT, powerOfTen, SAFE, TextStore, Texts } from "./vectors.ts";

export type Printer = (out: ByteBuffer, values: Numbers, row: number) => void;

/** Writes exactly `width` digits of a whole number, with zeros in front. */
function appendDigits(out: ByteBuffer, value: number, width: number): void {
  out.reserve(width);
  const { bytes, length } = out;
  let rest = value;
  for (let i = length + width - 1; i >= length; i--) {
    const tens = rest < 2 ** 31 ? ((rest | 0) / 10) | 0 : Math.floor(rest / 10);
    bytes[i] = DIGIT_ZERO + (rest - tens * 10);
    rest = tens;
  }
  out.length += width;
}

export function appendWhole(out: ByteBuffer, value: number): void {
  let width = 1;
  while (value >= powerOfTen(width)) width++;
  appendDigits(out, value, width);
}

function appendFraction(out: ByteBuffer, fraction: number, places: number): void {
  if (places === 0) return;
  out.appendByte(POINT);
  appendDigits(out, fraction, places);
}

const printNumber: Printer = (out, values, row) => {
  const size = Math.abs(values.units[row]);
  const scale = values.scale[row];
  if (size > SAFE || scale > 22) return out.appendText(decimal.print(values.get(row)));
  const whole = Math.floor(size / powerOfTen(scale));
  if (values.units[row] < 0) out.appendByte(MINUS);
  appendWhole(out, whole);
  appendFraction(out, size - whole * powerOfTen(scale), scale);
};

function appendDate(out: ByteBuffer, days: number): void {
  const { year, month, day } = calendarDate(days | 0);
  appendDigits(out, year, 4);
  out.appendByte(MINUS);
  appendDigits(out, month, 2);
  out.appendByte(MINUS);
  appendDigits(out, day, 2);
}

const printTimestamp: Printer = (out, values, row) => {
  const seconds = floorAt(values, row);
  const days = Math.floor(seconds / SECONDS_A_DAY);
  const time = (seconds - days * SECONDS_A_DAY) | 0;
  appendDate(out, days);
  out.appendByte(CAPITAL_T);
  appendDigits(out, (time / 3600) | 0, 2);
  out.appendByte(COLON);
  appendDigits(out, ((time / 60) | 0) % 60, 2);
  out.appendByte(COLON);
  appendDigits(out, time % 60, 2);
  const scale = values.scale[row];
  const wholeUnits = seconds * powerOfTen(scale);
  if (Math.abs(values.units[row]) + powerOfTen(scale) <= SAFE)
    appendFraction(out, values.units[row] - wholeUnits, scale);
  else out.appendText(decimal.print(decimal.subtract(values.get(row), decimal.of(seconds))).slice(1));
  out.appendByte(CAPITAL_Z);
};

const BOOLEANS = [encode("false"), encode("true")];
const printBoolean: Printer = (out, values, row) => out.appendBytes(BOOLEANS[values.units[row]]);
const printDate: Printer = (out, values, row) => appendDate(out, values.units[row]);

export function printerFor(type: ValueType): Printer {
  if (type === "date") return printDate;
  if (type === "timestamp") return printTimestamp;
  return type === "boolean" ? printBoolean : printNumber;
}

export function printAt(out: Texts, values: Numbers, row: number, print: Printer): void {
  out.start[row] = out.store.length;
  print(out.store, values, row);
  out.end[row] = out.store.length;
}

export function printAll(out: Texts, values: Numbers, print: Printer, count: number): void {
  for (let row = 0; row < count; row++) {
    out.state[row] = values.state[row];
    if (values.state[row] === PRESENT) printAt(out, values, row, print);
  }
}

/** One value, for a message or a report. */
export function printValue(value: Decimal, type: ValueType): string {
  const values = new Numbers(1);
  const text = new Texts(new TextStore(), 1);
  values.set(0, value);
  printAt(text, values, 0, printerFor(type));
  return text.get(0);
}
