// A column's type and spelling, found with the readers that the gate will use.

import { encode } from "../bytes.ts";
import { AMBIGUOUS, chooseReading, UNREADABLE } from "../spelling/reading.ts";
import { notationOf, type ParsedType, readerFor } from "../spelling/value.ts";
import { type ColumnType, isText } from "../values/types.ts";
import { Numbers } from "../vector/vectors.ts";
import { hintsOf } from "./hints.ts";
import type { SampledColumn } from "./sample.ts";
import { commonest, rowsWith, type Tally } from "./tally.ts";

export interface Typing {
  type: ColumnType;
  format?: string;
  /** For each distinct value, what it is read as, or NaN. Text has none. */
  numbers: number[];
  /** How many rows are of the type. */
  fits: number;
  /** Why it is left as text, though it looks like more. */
  doubt?: string;
}

const NEARLY_ALL = 0.9;
const GLANCE = 40;
const AFFIXED = /^-?([$€£¥₹] ?)?-?[\d.,' ]*\d( ?[%$€£¥₹])?$/;

function readAll(values: readonly string[], type: ParsedType, format?: string) {
  const [cells, out] = [values.map(encode), new Numbers(1)];
  const read = (reader: ReturnType<typeof readerFor>) => {
    const numbers: number[] = [];
    const verdicts = cells.map((cell) => {
      const verdict = reader.read(cell, 0, cell.length, out, 0);
      numbers.push(verdict < UNREADABLE ? out.units[0] / 10 ** out.scale[0] : Number.NaN);
      return verdict;
    });
    return { numbers, verdicts };
  };
  const [first, notation] = [readerFor(type, format), notationOf({ type, format })];
  const standard = read(first);
  if (!notation || !first.tally) return { ...standard, spelling: undefined };
  const reading = chooseReading(notation, first.tally);
  if (reading.spelling === 0 && reading.rivals.length === 0) return { ...standard, spelling: undefined };
  const spelling = reading.spelling > 0 ? notation.spellings[reading.spelling] : undefined;
  return { ...read(readerFor(type, undefined, reading)), spelling };
}

/** A spelling is declared, so that a later batch cannot be read otherwise, unless that would read fewer values. */
function attempt(tally: Tally, type: ParsedType, format?: string): Typing & { ambiguous: number } {
  const { numbers, verdicts, spelling } = readAll(tally.values, type, format);
  const fits = rowsWith(tally, (_, id) => verdicts[id] < UNREADABLE);
  const found = { type, format, numbers, fits, ambiguous: rowsWith(tally, (_, id) => verdicts[id] === AMBIGUOUS) };
  if (spelling === undefined || type === "timestamp" || found.ambiguous > 0) return found;
  // A later batch may reach the thousands.
  const declared = attempt(tally, type, spelling === "1234,56" ? "1.234,56" : spelling);
  return declared.fits >= fits ? declared : found;
}

/** Spares the columns of plain text a reading of every value. */
function mayBe({ values }: Tally, type: ParsedType): boolean {
  return readAll(values.slice(0, GLANCE), type).verdicts.some((verdict) => verdict !== UNREADABLE);
}

/** Numbers with a currency sign or a percent sign, if most have the same one. */
function affixed(tally: Tally): Typing | undefined {
  const [[affix, rows]] = commonest(tally, (value) => AFFIXED.exec(value)?.slice(1).join("#") ?? "#");
  if (affix === "#" || rows < 0.6 * tally.present) return undefined;
  const candidates = ["1,234.56", "1.234,56"].map((digits) =>
    attempt(
      tally,
      "decimal",
      affix.replace("#", () => digits),
    ),
  );
  return candidates[1].fits > candidates[0].fits ? candidates[1] : candidates[0];
}

/** Among whole numbers, `1,234` is a thousand and more, which a column of decimals would leave ambiguous. */
function plainDecimal(tally: Tally): Typing {
  const free = attempt(tally, "decimal");
  const { format, fits } = free.ambiguous > 0 ? attempt(tally, "integer") : free;
  return fits > free.fits && format !== undefined ? attempt(tally, "decimal", format) : free;
}

function asNumber({ name, typed, json }: SampledColumn, tally: Tally): Typing | undefined {
  const hints = hintsOf(name);
  // As numbers, these would lose their zeros.
  const isLabel = hints("code") || tally.values.some((value) => /^[+0]\d+$/.test(value) && !/^\+\d{1,6}$/.test(value));
  if (isLabel && !typed) return undefined;
  const decimal = affixed(tally) ?? (mayBe(tally, "decimal") ? plainDecimal(tally) : undefined);
  if (!decimal) return undefined;
  // A minority with a stray sign or unit is dirt in a column of numbers, and no reason to call it text.
  const numeric = rowsWith(tally, (value, id) => !Number.isNaN(decimal.numbers[id]) || AFFIXED.test(value));
  const isMostly = decimal.fits >= 0.6 * tally.present && numeric >= 0.97 * tally.present;
  if (decimal.fits < NEARLY_ALL * tally.present && !isMostly) return undefined;

  const isCounted = hints("count", "key");
  const point = /([.,])56/.exec(decimal.format ?? "")?.[1] ?? ".";
  const isFraction = (value: string, number: number) =>
    !Number.isInteger(number) || (!isCounted && value.includes(point));
  const fractions = rowsWith(
    tally,
    (value, id) => !Number.isNaN(decimal.numbers[id]) && isFraction(value, decimal.numbers[id]),
  );
  const hasSign = /[^\d.,' ]/.test(decimal.format ?? "");
  if (fractions > (isCounted ? 0.02 * tally.present : 0) || (!isCounted && (hints("money") || hasSign))) return decimal;
  // In JSON, digits in quotes were meant as text.
  return json && !typed ? undefined : attempt(tally, "integer", decimal.format);
}

function asBoolean({ typed, json }: SampledColumn, tally: Tally): Typing | undefined {
  if ((json && !typed) || /\d/.test(tally.values[0]) || !mayBe(tally, "boolean")) return undefined;
  const found = attempt(tally, "boolean");
  // A lone `F` or `N` may be any initial.
  const isPlain = tally.values[0].length > 3 || (found.numbers.includes(0) && found.numbers.includes(1));
  return isPlain && found.fits >= 0.95 * tally.present ? found : undefined;
}

function asTime(tally: Tally): Typing | undefined {
  if (!mayBe(tally, "timestamp")) return undefined;
  const hasTimes = rowsWith(tally, (value) => value.includes(":")) > 0.01 * tally.present;
  const found = attempt(tally, hasTimes ? "timestamp" : "date");
  if (found.fits + found.ambiguous < NEARLY_ALL * tally.present) return undefined;
  if (found.ambiguous === 0) return found;
  const doubt = `These look like dates, but do not show which part is the day. Set \`type: ${found.type}\` and a \`format\`, such as dd/MM/yyyy.`;
  return { ...asText(tally), doubt };
}

function asText({ present }: Tally, type: ColumnType = "string"): Typing {
  return { type, numbers: [], fits: present };
}

export function typingOf(column: SampledColumn, tally: Tally): Typing {
  const { stored, typed, json, name } = column;
  if (stored !== undefined) return isText(stored) ? asText(tally, stored) : attempt(tally, stored);
  if (tally.present === 0) return asText(tally);
  // Eight digits are a date only where the name says so.
  const mayBeTime = !/^\d+$/.test(tally.values[0]) || (hintsOf(name)("date") && !(json && typed));
  const found = asBoolean(column, tally) ?? (mayBeTime ? asTime(tally) : undefined) ?? asNumber(column, tally);
  return found ?? asText(tally, json && typed ? "json" : "string");
}
