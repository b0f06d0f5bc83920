// Spark 4, in a session where decimals keep their places and an overflow is an error.

import type { Dialect } from "./dialect.ts";
import { inJava, WORDS_AND_GAPS } from "./patterns.ts";

function text(value: string): string {
  const unseen = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `'${value.replace(/[\\']/g, "\\$&").replace(/[^\S ]|\p{Cc}/gu, unseen)}'`;
}

const SPACES = text(
  "\t\n\v\f\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff",
);

function title(value: string): string {
  const words = `regexp_extract_all(lower(${value}), ${text(WORDS_AND_GAPS)}, 0)`;
  const capitalized = `if(_word rlike ${text("^\\pL")}, upper(left(_word, 1)) || substring(_word, 2), _word)`;
  return `array_join(transform(${words}, _word -> ${capitalized}), '')`;
}

const SEARCHES = { contains: "contains", starts_with: "startswith", ends_with: "endswith" };

export const SPARK: Dialect = {
  identifier: (name) => `\`${name.replaceAll("`", "``")}\``,
  text,
  precision: 38,
  types: { text: "string", integer: "bigint", whole: "decimal(38, 0)", timestamp: "timestamp" },

  trim: (value) => `btrim(${value}, ${SPACES})`,
  // Spark has no function for it, but ships ICU.
  compose: (value) => `if(${value} is null, null, reflect('com.ibm.icu.text.Normalizer', 'compose', ${value}, false))`,
  recase: (value, to) => (to === "title" ? title(value) : `${to}(${value})`),
  matches: (value, pattern) => `(${value} rlike ${text(`\\A(?:${inJava(pattern)})\\z`)})`,
  search: (how, value, part) => `${SEARCHES[how]}(${value}, ${part})`,

  addDays: (date, days) => `date_add(${date}, cast(${days} as int))`,
  addMonths: (time, months) => `(${time} + make_ym_interval(0, cast(${months} as int)))`,
  daysBetween: (later, earlier) => `datediff(${later}, ${earlier})`,
  toMicroseconds: (timestamp) => `unix_micros(${timestamp})`,
  fromMicroseconds: (count) => `timestamp_micros(${count})`,
};
