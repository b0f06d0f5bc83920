// A workbook holds numbers, dates and times alike as doubles, and only a cell's format tells them apart.

import { format, getFormatInfo } from "../libraries/workbook.ts";

/** Writes a cell's stored number. No format rounds it. */
export type Printer = (stored: string, isFormula: boolean) => string;

const DAY_MS = 86_400_000;
const EXCEL_DIGITS = 15;
const LAST_DAY = Date.UTC(10_000, 0, 1);

/** The formats that a workbook only numbers, as far as they change how a cell is read. */
export function builtInFormat(id: number): string {
  const within = (...ranges: [number, number][]) => ranges.some(([low, high]) => id >= low && id <= high);
  if (within([14, 17], [27, 31], [34, 36], [50, 58])) return "yyyy-mm-dd";
  if (within([2, 2], [4, 4], [7, 8], [39, 40], [43, 44])) return "0.00";
  const times = {
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd h:mm",
    32: "h:mm",
    33: "h:mm:ss",
  };
  const all: Partial<Record<number, string>> = { ...times, 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0" };
  return all[id] ?? "General";
}

export function printerOf(pattern: string, from1904: boolean): Printer {
  const { type, minDecimals = 0, scale } = getFormatInfo(pattern);
  if (type === "date" || type === "datetime") return (stored) => printMoment(stored, from1904, type === "datetime");
  if (type === "time") return (stored) => format(pattern, Number(stored), { nbsp: false });
  // A postcode or a phone number, whose zeros are only in its format.
  const isMask = /^[\\ ()-]*0[\\ ()-]*0[0\\ ()-]*$/.test(pattern);
  if (isMask)
    return (stored) => (/^\d{1,15}$/.test(stored) ? format(pattern, Number(stored), { nbsp: false }) : stored);
  const places = (type === "number" || type === "grouped" || type === "currency") && scale === 1 ? minDecimals : 0;
  return (stored, isFormula) => padded(printNumber(stored, isFormula), places);
}

function printNumber(stored: string, isFormula: boolean): string {
  if (/^-?\d+$/.test(stored) || (stored.length <= EXCEL_DIGITS && /^-?\d+\.\d*[1-9]$/.test(stored))) return stored;
  const number = Number(stored);
  if (!Number.isFinite(number)) return stored;
  // 100.1 - 100 is stored as 0.0999999999999943, which is noise within 15 digits, and is shown as 0.1.
  const near = Number(number.toFixed(6));
  const isNoise = isFormula && near !== 0 && Math.abs(number - near) < 1e-10;
  return String(Number((isNoise ? near : number).toPrecision(EXCEL_DIGITS)));
}

function padded(number: string, places: number): string {
  if (places === 0 || !/^[\d.-]+$/.test(number)) return number;
  const point = number.indexOf(".");
  return point < 0 ? `${number}.${"0".repeat(places)}` : number.padEnd(point + 1 + places, "0");
}

function printMoment(stored: string, from1904: boolean, showsTime: boolean): string {
  const serial = Number(stored);
  // Serials from 1900 count a 29 February that the year did not have.
  const daysTo1970 = from1904 ? 24_107 : serial < 60 ? 25_568 : 25_569;
  const time = Math.round((serial - daysTo1970) * DAY_MS);
  if (!(time < LAST_DAY && serial >= 0)) return stored;
  const iso = new Date(time).toISOString();
  if (time % DAY_MS === 0 && !showsTime) return iso.slice(0, 10);
  return `${iso.slice(0, 10)} ${iso.slice(11, time % 1000 === 0 ? 19 : 23)}`;
}
