// Makes objects of a run's outputs.

import { LEADING_COLUMNS, unguarded } from "@rowgate/core";
import { STOOD_FOR } from "@rowgate/core/values";
import { parse as parseCsv } from "csv-parse/sync";
import { isSafeNumber, parse as parseExactly } from "lossless-json";

/** A double holds any number of up to 15 digits, unless its exponent is long. */
const LONG_NUMBER = /[:,[]-?(?:[\d.]{16}|1e\d{6})/;

export function cleanObjects(jsonLines: Uint8Array): Record<string, unknown>[] {
  const text = Buffer.from(jsonLines.buffer, jsonLines.byteOffset, jsonLines.length);
  const objects = [];
  for (let start = 0, end = text.indexOf(0x0a); end >= 0; start = end + 1, end = text.indexOf(0x0a, start)) {
    const line = text.toString("utf8", start, end);
    objects.push(LONG_NUMBER.test(line) ? parseExactly(line, undefined, numberOrText) : JSON.parse(line));
  }
  return objects;
}

function numberOrText(digits: string): number | string {
  const meant = STOOD_FOR.get(digits);
  if (meant) return Number(meant);
  return isSafeNumber(digits) ? Number(digits) : digits;
}

export function reasonsIn(quarantine: Uint8Array): { row: number; reasons: string[]; details: string }[] {
  return parseCsv(quarantine, { from: 2 }).map((cells) => {
    const [row, , reasons, details] = cells.slice(0, LEADING_COLUMNS.length).map(unguarded);
    return { row: Number(row), reasons: reasons.split(";"), details };
  });
}
