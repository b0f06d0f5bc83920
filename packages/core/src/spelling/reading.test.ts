import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { encode } from "../bytes.ts";
import { printValue } from "../vector/print.ts";
import { Numbers } from "../vector/vectors.ts";
import { AMBIGUOUS, AS_WRITTEN, chooseReading, HAS_TIME, STRAY, TOO_MANY_DIGITS, UNREADABLE } from "./reading.ts";
import { notationOf, readerFor } from "./value.ts";

const FAILURES = {
  [UNREADABLE]: "unreadable",
  [STRAY]: "stray",
  [AMBIGUOUS]: "ambiguous",
  [TOO_MANY_DIGITS]: "too long",
  [HAS_TIME]: "has a time",
};

/** Each cell stands between digits, as it may in a chunk, so that reading past its ends would show. */
function readAll(reader, type, cells) {
  const out = new Numbers(cells.length);
  return cells.map((cell, row) => {
    const bytes = encode(`1${cell}1`);
    const verdict = reader.read(bytes, 1, bytes.length - 1, out, row);
    return FAILURES[verdict] ?? (verdict === AS_WRITTEN ? cell : printValue(out.get(row), type));
  });
}

/** A column as clean output would spell it, read in the spelling that its own cells choose. */
function column(type, cells, format) {
  const [reader, notation] = [readerFor(type, format), notationOf({ type, format })];
  const first = readAll(reader, type, cells);
  return notation ? readAll(readerFor(type, format, chooseReading(notation, reader.tally)), type, cells) : first;
}

const cells = (text) => text.split(" | ");
const times = (count, cell) => Array(count).fill(cell);

describe("numbers", () => {
  it.each([
    ["integer", "3 | -7 | +4 | 007 | -0 | 12.0 | 1e3 | 2.50e1 | −5", "3 | -7 | 4 | 7 | 0 | 12 | 1000 | 25 | -5"],
    ["integer", "91000000000000000001 | 1e20", "91000000000000000001 | 100000000000000000000"],
    ["integer", "1,234 | 12,34,567 | 5", "1234 | 1234567 | 5"],
    ["integer", "1.234 | 12.000", "1234 | 12000"],
    ["integer", "12.000 | 5", "ambiguous | 5"],
    ["decimal", "45.00 | .5 | 5. | -0.0 | 1.5e-3 | 1.200", "45.00 | 0.5 | 5 | 0.0 | 0.0015 | 1.200"],
    ["decimal", "12,50 | 3,75 | 1.200 | 1.200,50", "12.50 | 3.75 | 1200 | 1200.50"],
    ["decimal", "1,234.50 | 1,234 | 7", "1234.50 | 1234 | 7"],
    ["decimal", "1 234,5 | 1\u00a0234,5 | 1\u202f234\u202f567,5", "1234.5 | 1234.5 | 1234567.5"],
    ["decimal", "1'234.50 | 1’000", "1234.50 | 1000"],
    ["decimal", "1,234 | 5,678", "ambiguous | ambiguous"],
    ["decimal", "0,123 | 1,234", "0.123 | 1.234"],
    ["decimal", "1.5 | 2.5 | 4,5", "1.5 | 2.5 | stray"],
    ["decimal", "1e101 | 1e-101 | 1e99999999999", "too long | too long | too long"],
  ])("reads the %s column %s", (type, written, clean) => {
    expect(column(type, cells(written))).toEqual(cells(clean));
  });

  it.each(
    cells("NaN | inf | 0x10 | 1_000 | - | . | 1e | e3 | --1 | 1- | 1.2.3 | 1,23,4 | 1,234,56.7 | 12 34 | ٣ | $5"),
  )("finds no number in %s", (cell) => expect(column("decimal", [cell])).toEqual(["unreadable"]));

  it("finds no integer in a fraction", () => {
    expect(column("integer", cells("2.6 | 1e-1 | 1.000000000000000000001"))).toEqual(times(3, "unreadable"));
  });

  it.each([
    ["1.234,56", "1.200 | 3,5 | 3.5", "1200 | 3.5 | stray"],
    ["$1,234.50", "$1,200 | -$5.25 | $-5 | -$-5 | 5 | $", "1200 | -5.25 | -5 | unreadable | unreadable | unreadable"],
    ["$1,234.50", "-$91000000000000000001", "-91000000000000000001"],
    ["1 234,56 €", "1 200,5 € | 3€", "1200.5 | 3"],
    ["12.5%", "7.25% | 7.25", "7.25 | unreadable"],
  ])("keeps to the declared sample %s", (format, written, clean) => {
    expect(column("decimal", cells(written), format)).toEqual(cells(clean));
  });

  it.each(["1,234", "#,##0.00", "money", "1,234,56"])("refuses the sample %s", (format) => {
    expect(() => readerFor("decimal", format)).toThrow("does not show how numbers are spelled");
  });

  it.each(["en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE"])("reads what Intl writes for %s", (locale) => {
    const { format } = new Intl.NumberFormat(locale, { minimumFractionDigits: 2 });
    const amount = fc.tuple(fc.bigInt(-(10n ** 24n), 10n ** 24n), fc.integer({ min: 10, max: 99 }));
    const amounts = fc.sample(amount, { seed: 3, numRuns: 300 }).map((parts) => parts.join("."));
    expect(column("decimal", amounts.map(format))).toEqual(amounts);
  });
});

describe("dates", () => {
  it.each([
    "2026-01-31 | 2026-02-03",
    "2026-1-31 | 2026-2-3",
    "2026/01/31 | 2026/02/03",
    "31.01.2026 | 03.02.2026",
    "1/31/2026 | 2/3/2026",
    "31/1/26 | 3/2/26",
    "20260131 | 20260203",
    "31 Jan 2026 | 3rd February 2026",
    "31-JAN-26 | 03-Feb-26",
    "Saturday, January 31, 2026 | Feb. 3 2026",
    "2026-01-31 00:00:00 | 2026-02-03T00:00:00.000Z",
  ])("reads %s", (written) => {
    expect(column("date", cells(written))).toEqual(["2026-01-31", "2026-02-03"]);
  });

  it.each([
    ["03/04/2026 | 05/05/2026", "ambiguous | 2026-05-05"],
    ["2026-01-01 | 2026-01-02 | 31/01/2026", "2026-01-01 | 2026-01-02 | stray"],
    ["2024-02-29 | 2026-02-29 | 2026-13-01 | 0000-01-01", "2024-02-29 | unreadable | unreadable | unreadable"],
    ["2026-01-07 23:30:00 | 2026-01-071 | 2026-01 | soon", "has a time | unreadable | unreadable | unreadable"],
    ["26/01/15 | 26/02/03", "ambiguous | ambiguous"],
    ["26.01.15 | 26.02.03", "ambiguous | ambiguous"],
    ["26-01-15 | 26-02-03", "ambiguous | ambiguous"],
    ["26/1/15 | 26/2/3", "2026-01-15 | 2026-02-03"],
    ["99.01.15 | 26.02.03", "1999-01-15 | 2026-02-03"],
    ["31/12/68 | 31/12/69", "2068-12-31 | 1969-12-31"],
  ])("judges %s", (written, clean) => {
    expect(column("date", cells(written))).toEqual(cells(clean));
  });

  it("lets one row settle day and month only in a short column", () => {
    const firstOf = (...parts) => column("date", parts.flat())[0];
    expect(firstOf(times(19, "03/04/2026"), "13/04/2026")).toBe("2026-04-03");
    expect(firstOf(times(20, "03/04/2026"), "13/04/2026")).toBe("ambiguous");
    expect(firstOf(times(20, "03/04/2026"), times(2, "04/13/2026"))).toBe("2026-03-04");
  });

  it.each([
    ["2026-01-31T09:30:00+02:00", "2026-01-31T09:30:00+02:00"],
    ["2026-01-31 09:30:00+0200", "2026-01-31T07:30:00Z"],
    ["2026-01-31 09:30:00.123456789-00:30", "2026-01-31T10:00:00.123456789Z"],
    ["2026-01-31", "2026-01-31T00:00:00Z"],
    ["1/31/26 9:05", "2026-01-31T09:05:00Z"],
    ["1/31/2026, 12:05:09\u202fAM", "2026-01-31T00:05:09Z"],
    ["Sat, 31 Jan 2026 09:30:00 GMT", "2026-01-31T09:30:00Z"],
    ["2026-01-31 24:00:00", "unreadable"],
    ["2026-01-31 13:00 PM", "unreadable"],
    ["2026-01-31 09:30:00 CET", "unreadable"],
    ["2026-01-31T09:30:00.", "unreadable"],
    ["0001-01-01 00:00:00+01:00", "unreadable"],
  ])("reads the timestamp %s as %s", (written, clean) => {
    expect(column("timestamp", [written])).toEqual([clean]);
  });

  it.each([
    ["date", "dd/MM/yyyy", "03/04/2026 | 3/4/2026 | 2026-04-05", "2026-04-03 | unreadable | unreadable"],
    ["date", "MMM yyyy", "Feb 2026 | Fob 2026", "2026-02-01 | unreadable"],
    ["date", "ddMMyy", "030426 | 310226", "2026-04-03 | unreadable"],
    ["timestamp", "M/d/yy h:mm a", "4/3/26 1:05 pm | 4/3/26 13:05 pm", "2026-04-03T13:05:00Z | unreadable"],
    ["timestamp", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "2026-04-03T01:00:00.250+02:00", "2026-04-02T23:00:00.250Z"],
  ])("keeps a %s to the declared %s", (type, format, written, clean) => {
    expect(column(type, cells(written), format)).toEqual(cells(clean));
  });

  it.each([
    ["%d/%m/%Y", "strftime"],
    ["yyyy-mm-dd", "no month"],
    ["dd/MM", "no year"],
    ["yyyy-MM-dd hh:mm", "12-hour"],
    ["yyyy-MM-dd HH:MM", "the month twice"],
    ["yyyy-MM-dd HH:mm:SS", "without the seconds"],
    ["yyyy-MM-dd Q", "unknown part `Q`"],
  ])("refuses the format %s", (format, says) => {
    expect(() => readerFor("timestamp", format)).toThrow(says);
  });
});

it("reads booleans in any letter case", () => {
  expect(column("boolean", cells("true | TRUE | Yes | t | Y | 1"))).toEqual(times(6, "true"));
  expect(column("boolean", cells("false | False | NO | F | n | 0"))).toEqual(times(6, "false"));
  expect(column("boolean", cells("2 | 10 | tru | on | falsey | 9"))).toEqual(times(6, "unreadable"));
});
