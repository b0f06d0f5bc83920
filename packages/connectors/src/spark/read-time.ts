// Reads dates and timestamps from text, ISO or in a declared format. Spark's own parser takes and refuses other things.

import { LIMITS } from "@rowgate/core";
import { Inexpressible, MICROSECOND_PLACES, MONTH_NAMES, SPARK, tokensOf, WEEKDAY_NAMES } from "@rowgate/core/sql";
import { BARRIER, type Reader, verbatim } from "./reader.ts";

const { text: literal } = SPARK;

/** The names of a pattern's groups. */
const PARTS = [
  "year",
  "short",
  "month",
  "name",
  "day",
  "hour",
  "minute",
  "second",
  "fraction",
  "half",
  "sign",
  "hours",
  "minutes",
] as const;
type Part = (typeof PARTS)[number];

// These patterns are Java's. Like the vector engine's readers, they never give back what they have taken.
const word = (choices: string) => `(?i:${choices})(?![a-zA-Z])`;
const named = (names: string) =>
  word(
    names
      .split(" ")
      .flatMap((name) => [name, name.slice(0, 4), name.slice(0, 3)])
      .join("|"),
  );
const digits = (part: Part, fewest: number, most = Math.max(fewest, 2)) => `(?<${part}>\\d{${fewest},${most}}+)`;

const GAP = "(?: ++\\x{202f}?+|\\x{202f})";
const HALF = `(?<half>${word("am|pm")})`;
const OFFSET = `(?<sign>[+-])${digits("hours", 2)}(?::?${digits("minutes", 2)}|(?![:\\d]))`;
const ZONE = `(?:${word("z|utc|gmt")}|(?=[+-]))(?:${OFFSET}|(?![+-]))`;
const SECONDS = `(?::${digits("second", 2)}(?:[.,]${digits("fraction", 1, LIMITS.fractionOfSecondDigits)})?)?`;
const TIME = `(?:[Tt]|,?${GAP})${digits("hour", 1)}:${digits("minute", 2)}${SECONDS}${GAP}?(?:${HALF}${GAP}?)?(?:${ZONE})?`;
const ISO = `${digits("year", 4)}-${digits("month", 2)}-${digits("day", 2)}(?:${TIME})?`;

/** By a token's letter. The contract's loader has refused any other. */
const PIECES: [letters: string, piece: (size: number) => string][] = [
  ["yY", (size) => digits(size === 2 ? "short" : "year", size)],
  ["M", (size) => (size > 2 ? `(?<name>${named(MONTH_NAMES)})` : digits("month", size))],
  ["dD", (size) => digits("day", size)],
  ["E", () => named(WEEKDAY_NAMES)],
  ["Hh", (size) => digits("hour", size)],
  ["m", (size) => digits("minute", size)],
  ["s", (size) => digits("second", size)],
  ["S", (size) => digits("fraction", 1, Math.min(size, LIMITS.fractionOfSecondDigits))],
  ["aA", () => HALF],
  ["XxZz", () => ZONE],
];

function pieceOf(token: string): string {
  const piece = PIECES.find(([letters]) => letters.includes(token[0]))?.[1];
  if (piece) return piece(token.length);
  const text = token.length > 1 && token.startsWith("'") ? token.slice(1, -1) || "'" : token;
  return text === " " ? GAP : verbatim(text);
}

const MONTHS = `array(${MONTH_NAMES.split(" ").map((name) => literal(name.slice(0, 3)))})`;

export function inCalendar(time: string): string {
  return `${time} between timestamp '0001-01-01' and timestamp '9999-12-31 23:59:59.999999'`;
}

/** `text` is a tidied cell, and `own` starts the names of the columns that it adds. */
export function timeReader(type: "date" | "timestamp", format: string | undefined, text: string, own: string): Reader {
  const pattern = format === undefined ? ISO : tokensOf(format).map(pieceOf).join("");
  const [parts, day, clock, offset, time, valid] = ["parts", "day", "clock", "offset", "time", "valid"].map(
    (name) => own + name,
  );
  const has = (part: Part) => pattern.includes(`(?<${part}>`);
  const listed = literal(PARTS.map((part) => (has(part) ? `\${${part}}` : "")).join("|"));
  const part = (name: Part) => `${parts}[${PARTS.indexOf(name)}]`;
  const number = (name: Part, otherwise = 0) => `if(${part(name)} = '', ${otherwise}, cast(${part(name)} as int))`;

  const year = has("short") ? `${number("short")} + if(${number("short")} < 69, 2000, 1900)` : number("year");
  const month = has("name") ? `array_position(${MONTHS}, lower(left(${part("name")}, 3)))` : number("month", 1);
  const ofTwelve = `if(${number("hour")} between 1 and 12, ${number("hour")} % 12 + if(lower(${part("half")}) = 'pm', 12, 0), null)`;
  const hour = `if(${part("half")} = '', ${number("hour")}, ${ofTwelve})`;
  const isReal = `${number("hour")} < 24 and ${number("minute")} < 60 and ${number("second")} < 60`;
  const minutes = `(${number("hours")} * 60 + ${number("minutes")}) * if(${part("sign")} = '-', -1, 1)`;
  const microseconds = `cast(rpad(${part("fraction")}, ${MICROSECOND_PLACES}, '0') as int)`;
  const seconds = `unix_date(${day}) * 86400L + ${clock} - ${offset} * 60`;
  const isDay = `${clock} = 0 and ${offset} = 0 and trim(leading '0' from ${part("fraction")}) = ''`;
  const isValid = `year(${day}) > 0 and ${type === "date" ? isDay : inCalendar(time)}`;
  return {
    steps: [
      // Text that does not match stays as it is.
      [
        `split(nullif(regexp_replace(${text}, ${literal(`\\A${pattern}\\z`)}, ${listed}), ${text}), ${literal("\\|")}) as ${parts}`,
      ],
      [
        `try_cast(concat(lpad(${year}, 4, '0'), '-', ${month}, '-', ${number("day", 1)}) as date) as ${day}`,
        `if(${isReal}, ${hour} * 3600 + ${number("minute")} * 60 + ${number("second")}, null) as ${clock}`,
        `if(${number("hours")} <= 18 and ${number("minutes")} < 60, ${minutes}, null) as ${offset}`,
      ],
      [`timestamp_micros((${seconds}) * 1000000 + ${microseconds}) as ${time}`],
      [`coalesce(${isValid}, false) and ${BARRIER} as ${valid}`],
    ],
    survey: {
      finer: `count_if(${valid} and trim(leading '0' from substring(${part("fraction")}, ${MICROSECOND_PLACES + 1})) <> '')`,
      ...(format === undefined && rivalsOf(text, parts, day)),
    },
    finish(found) {
      if (found("finer") > 0) throw new Inexpressible("has a time that is finer than a microsecond");
      if (found("others") > found("iso") || found("unpadded") > found("padded")) {
        throw new Inexpressible("has dates in another spelling than ISO's, and declares no `format`");
      }
      const value = {
        sql: `if(${valid}, ${type === "date" ? day : time}, null)`,
        places: 0,
        uneven: type === "timestamp",
      };
      return { value, rejected: `(${text} is not null and not ${valid})` };
    },
  };
}

/** What tells whether the vector engine might choose another spelling for the column. */
function rivalsOf(text: string, parts: string, day: string) {
  const isOther = (shape: string) => `count_if(${parts} is null and ${text} rlike ${literal(shape)})`;
  return {
    iso: `count(${day})`,
    others: isOther("\\d\\D+\\d|\\d{8}"),
    padded: `count_if(month(${day}) < 10 or day(${day}) < 10)`,
    unpadded: isOther("^\\d{4}-(?:\\d-\\d|\\d\\d-\\d(?!\\d))"),
  };
}
