import type { Dialect } from "./dialect.ts";
import { inRe2, WHITE_SPACE, WORDS_AND_GAPS } from "./patterns.ts";

function text(value: string): string {
  const parts = value.split("\0").map((part) => `'${part.replaceAll("'", "''")}'`);
  return parts.length > 1 ? `(${parts.join(" || chr(0) || ")})` : parts[0];
}

const EDGES = text(`^[${WHITE_SPACE}\\x85]+|[${WHITE_SPACE}\\x85]+$`);

/** DuckDB maps each letter alone. That is right for Latin but for `ß`, `İ` and `ŉ`, and for Cyrillic. */
const SIMPLY_CASED = String.raw`\x00-\xde\xe0-\x{12f}\x{131}-\x{148}\x{14a}-\x{17f}\x{400}-\x{45f}`;
/** Accents, Hebrew and Arabic, the scripts of India and Thailand, punctuation, CJK and emoji. */
const UNCASED = String.raw`\x{300}-\x{344}\x{590}-\x{e7f}\x{2000}-\x{20bf}\x{3000}-\x{9fff}\x{ac00}-\x{d7a3}\x{1f000}-\x{1faff}`;
const SPECIALLY_CASED = text(`[^${SIMPLY_CASED}${UNCASED}]`);

function title(value: string): string {
  const words = `regexp_extract_all(lower(${value}), ${text(WORDS_AND_GAPS)})`;
  return `array_to_string(list_transform(${words}, lambda _word: upper(_word[1]) || _word[2:]), '')`;
}

export const DUCKDB: Required<Dialect> = {
  identifier: (name) => `"${name.replaceAll('"', '""').replaceAll("\0", "\ufffd")}"`,
  text,
  precision: 38,
  types: { text: "varchar", integer: "bigint", whole: "hugeint", timestamp: "timestamp" },

  trim: (value) => `regexp_replace(${value}, ${EDGES}, '', 'g')`,
  compose: (value) => `nfc_normalize(${value})`,
  recase: (value, to) => (to === "title" ? title(value) : `${to}(${value})`),
  mayMiscase: (value) => `regexp_matches(${value}, ${SPECIALLY_CASED})`,
  matches: (value, pattern) => `regexp_full_match(${value}, ${text(inRe2(pattern))})`,
  search: (how, value, part) => `${how}(${value}, ${part})`,

  quotient: (dividend, divisor) => `(${dividend} // ${divisor})`,
  addDays: (date, days) => `(${date} + cast(${days} as integer))`,
  addMonths: (time, months) => `(${time} + to_months(${months}))`,
  daysBetween: (later, earlier) => `(${later} - ${earlier})`,
  toMicroseconds: (timestamp) => `epoch_us(${timestamp})`,
  fromMicroseconds: (count) => `make_timestamp(${count})`,
};
