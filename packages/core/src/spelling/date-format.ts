import { encode } from "../bytes.ts";
import { RowgateError } from "../problem.ts";
import { dayNumber, isRealDate } from "../values/calendar.ts";
import type { Numbers } from "../vector/vectors.ts";
import { code, quote } from "../wording.ts";
import { fullYear, MONTHS, Moment, WEEKDAYS } from "./moment.ts";
import { AS_WRITTEN, RESPELL, UNREADABLE, type ValueReader } from "./reading.ts";

class DatedMoment extends Moment {
  year = 0;
  month = 1;
  day = 1;
}

/** Reads one piece of a pattern, and says whether it was there. */
type Piece = (moment: DatedMoment) => boolean;

function field(name: "year" | "month" | "day" | "hour" | "minute" | "second", read: (moment: Moment) => number): Piece {
  return (moment) => {
    const value = read(moment);
    moment[name] = value;
    return value >= 0;
  };
}

function digits(token: string): (moment: Moment) => number {
  return (moment) => moment.number(token.length, Math.max(token.length, 2));
}

const PIECES: [token: RegExp, piece: (token: string) => Piece][] = [
  [/^(yyyy|YYYY)$/, (token) => field("year", digits(token))],
  [/^(yy|YY)$/, () => field("year", (moment) => (moment.end - moment.at >= 2 ? twoDigitYear(moment) : -1))],
  [/^MMMM?$/, () => field("month", (moment) => moment.word(MONTHS))],
  [/^MM?$/, (token) => field("month", digits(token))],
  [/^(dd?|DD?)$/, (token) => field("day", digits(token))],
  [/^E{1,4}$/, () => (moment) => moment.word(WEEKDAYS) > 0],
  [/^(HH?|hh?)$/, (token) => field("hour", digits(token))],
  [/^mm?$/, (token) => field("minute", digits(token))],
  [/^ss?$/, (token) => field("second", digits(token))],
  [/^S+$/, (token) => (moment) => moment.readFraction(1, token.length)],
  [/^[aA]$/, () => (moment) => moment.readHalfDay()],
  [/^(X{1,3}|x{1,3}|Z{1,3}|z)$/, () => (moment) => moment.readZone()],
];

function twoDigitYear(moment: Moment): number {
  const year = moment.number(2, 2);
  return year < 0 ? year : fullYear(year);
}

function fixedText(text: string): Piece {
  const bytes = encode(text);
  if (text === " ") return (moment) => moment.skipSpaces();
  return (moment) => bytes.every((byte) => moment.take(byte));
}

function refusal(pattern: string, reason: string): RowgateError {
  const hint = "Write it as in `dd/MM/yyyy` or `M/d/yy h:mm a`: `MM` is the month, and `mm` the minutes.";
  return new RowgateError({ message: `the format ${quote(pattern)} ${reason}`, hint });
}

/** Runs of one letter, quoted texts, and other characters. */
export function tokensOf(pattern: string): string[] {
  return pattern.match(/'[^']*'|([a-zA-Z])\1*|./gsu) ?? [];
}

function compile(pattern: string): Piece[] {
  const tokens = tokensOf(pattern);
  const has = (shape: RegExp) => tokens.some((token) => shape.test(token));
  if (pattern.includes("%")) throw refusal(pattern, "is in the style of strftime");
  if (!has(/^[yY]/)) throw refusal(pattern, "has no year");
  if (!has(/^M/) && has(/^[dDm]/)) throw refusal(pattern, "has no month");
  if (has(/^h/) && !has(/^[aA]/)) throw refusal(pattern, "has the 12-hour `h` without `a`; the 24-hour one is `H`");
  if (has(/^S/) && !has(/^s/)) throw refusal(pattern, "has the fraction `S` without the seconds `ss`");
  for (const [part, shape] of Object.entries({ month: /^M/, minutes: /^m/ })) {
    if (tokens.filter((token) => shape.test(token)).length > 1) throw refusal(pattern, `has the ${part} twice`);
  }
  return tokens.map((token) => {
    if (token.length > 1 && token.startsWith("'")) return fixedText(token.slice(1, -1) || "'");
    if (token === "T" || !/^[a-zA-Z]/.test(token)) return fixedText(token);
    const piece = PIECES.find(([shape]) => shape.test(token));
    if (!piece) throw refusal(pattern, `has the unknown part ${code(token)}`);
    return piece[1](token);
  });
}

/** Reads only what a pattern such as `dd/MM/yyyy HH:mm` describes. A pattern with no day means the first. */
export class DeclaredDateReader implements ValueReader {
  private readonly pieces: Piece[];
  private readonly moment = new DatedMoment();
  private readonly standard: boolean;

  constructor(
    private readonly type: "date" | "timestamp",
    pattern: string,
  ) {
    this.pieces = compile(pattern);
    this.standard = type === "date" && /^(yyyy|YYYY)-MM-(dd|DD)$/.test(pattern);
  }

  read(bytes: Uint8Array, start: number, end: number, out: Numbers, row: number): number {
    const { moment, pieces } = this;
    moment.begin(bytes, start, end);
    for (let i = 0; i < pieces.length; i++) if (!pieces[i](moment)) return UNREADABLE;
    const { year, month, day } = moment;
    if (moment.at !== end || !isRealDate(year, month, day) || !moment.hasRealTime()) return UNREADABLE;
    const verdict = moment.store(this.type, dayNumber(year, month, day), false, out, row);
    return verdict === RESPELL && this.standard ? AS_WRITTEN : verdict;
  }
}
