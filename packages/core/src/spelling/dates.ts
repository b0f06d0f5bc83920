import { COMMA, isDigit, MINUS, POINT, SLASH, SPACE } from "../bytes.ts";
import { dayNumber, isRealDate } from "../values/calendar.ts";
import type { Numbers, Texts } from "../vector/vectors.ts";
import { fullYear, MONTHS, Moment, WEEKDAYS, wordTable } from "./moment.ts";
import { isoDateAt, NO_DATE, readPlainTimes } from "./plain-times.ts";
import { leader, type Notation, outcomes, type Reading, UNREADABLE, type ValueReader, withRivals } from "./reading.ts";

/** Spellings that look alike, so that one value may fit several of them. A shape is a family and a bit for each fit. */
const FAMILIES = [
  ["yyyy-MM-dd", "yyyy-M-d"],
  ["yyyy/M/d"],
  ["yyyy.M.d"],
  ["d-M-yyyy", "M-d-yyyy"],
  ["d/M/yyyy", "M/d/yyyy"],
  ["d.M.yyyy", "M.d.yyyy"],
  ["d-M-yy", "M-d-yy", "yy-M-d"],
  ["d/M/yy", "M/d/yy", "yy/M/d"],
  ["d.M.yy", "M.d.yy", "yy.M.d"],
  ["yyyyMMdd"],
  ["d MMM yyyy"],
  ["MMM d, yyyy"],
  ["yyyy MMM d"],
];
const SEPARATORS = [MINUS, SLASH, POINT];
// The first three kinds each have a family for each separator.
const [YEAR_FIRST, YEAR_LAST, SHORT_YEAR, COMPACT, DAY_THEN_NAME, NAME_THEN_DAY, YEAR_THEN_NAME] = [
  0, 3, 6, 9, 10, 11, 12,
];

/** The first two spellings of the family give the same day, as for 05/05/2026. */
const AGREE = 8;
const ISO_SHAPE = 1;
const UNPADDED_TOO = ISO_SHAPE | 2 | AGREE;

const MEMBERS = FAMILIES.flatMap((names, family) => names.map((_, member) => ({ family, member })));

export const DATE_NOTATION: Notation = {
  spellings: FAMILIES.flat(),
  shapes: FAMILIES.length << 4,
  meaning(shape, spelling) {
    const { family, member } = MEMBERS[spelling];
    if (shape >> 4 !== family || !(shape & (1 << member))) return 0;
    return member === 1 && shape & AGREE ? 1 : member + 1;
  },
  choose: (scores, margin) => withRivals(leader(scores), scores, margin),
};

const ORDINALS = wordTable(["st", "nd", "rd", "th"].map((ending) => [ending, 1]));

export class DateReader implements ValueReader {
  /** How many cells of each shape have been read. */
  readonly tally = new Int32Array(DATE_NOTATION.shapes);
  private readonly outcomes: Int8Array;
  private readonly moment = new Moment();
  /** The day that each member of the value's family reads it as. */
  private readonly days = new Int32Array(3);

  constructor(
    private readonly type: "date" | "timestamp",
    reading: Reading,
  ) {
    this.outcomes = outcomes(DATE_NOTATION, reading);
  }

  readPlain(cells: Texts, out: Numbers, count: number): Int32Array | undefined {
    const { tally, outcomes } = this;
    if (outcomes[ISO_SHAPE] <= 0 || outcomes[UNPADDED_TOO] <= 0) return undefined;
    const { rest, padded, either } = readPlainTimes(cells, out, count, this.type === "date");
    tally[ISO_SHAPE] += padded;
    tally[UNPADDED_TOO] += either;
    return rest;
  }

  read(bytes: Uint8Array, start: number, end: number, out: Numbers, row: number): number {
    const isoShape = end - start >= 10 ? this.readIso(bytes, start) : 0;
    const { moment } = this;
    moment.begin(bytes, isoShape ? start + 10 : start, end);
    const dateShape = isoShape || this.readDate();
    const shape = dateShape & 7 && moment.readTime() && moment.hasRealTime() ? dateShape : 0;
    this.tally[shape]++;
    const outcome = this.outcomes[shape];
    if (outcome < 0) return shape === 0 ? UNREADABLE : -outcome;
    return moment.store(this.type, this.days[outcome - 1], isoShape > 0, out, row);
  }

  private readIso(bytes: Uint8Array, at: number): number {
    const date = isoDateAt(bytes, at);
    if (date === NO_DATE) return 0;
    this.days[0] = date >> 1;
    return date & 1 ? UNPADDED_TOO : ISO_SHAPE;
  }

  /** The member's bit, if this is a real date. */
  private fits(member: number, year: number, month: number, day: number): number {
    if (!isRealDate(year, month, day)) return 0;
    this.days[member] = dayNumber(year, month, day);
    return 1 << member;
  }

  private readDate(): number {
    const { moment } = this;
    if (moment.word(WEEKDAYS)) this.skipGap();
    const leadingMonth = moment.word(MONTHS);
    if (leadingMonth) {
      this.skipGap();
      const day = moment.number(1, 2);
      moment.word(ORDINALS);
      return this.skipGap() ? (NAME_THEN_DAY << 4) | this.fits(0, this.year(), leadingMonth, day) : 0;
    }
    const first = moment.number(1, 8);
    const { width } = moment;
    if (width === 8) return (COMPACT << 4) | this.fits(0, (first / 1e4) | 0, ((first / 100) | 0) % 100, first % 100);
    if (width !== 4 && width > 2) return 0;
    const separator = SEPARATORS.indexOf(moment.peek());
    if (separator >= 0 && isDigit(moment.bytes[moment.at + 1])) return this.readNumeric(first, width, separator);
    moment.word(ORDINALS);
    this.skipGap();
    const month = moment.word(MONTHS);
    this.skipGap();
    if (width === 4) return (YEAR_THEN_NAME << 4) | this.fits(0, first, month, moment.number(1, 2));
    return (DAY_THEN_NAME << 4) | this.fits(0, this.year(), month, first);
  }

  private readNumeric(first: number, firstWidth: number, separator: number): number {
    const { moment } = this;
    moment.at++;
    const second = moment.number(1, 2);
    if (!moment.take(SEPARATORS[separator])) return 0;
    if (firstWidth === 4)
      return ((YEAR_FIRST + separator) << 4) | this.fits(separator ? 0 : 1, first, second, moment.number(1, 2));
    const last = moment.number(1, 4);
    const short = moment.width <= 2;
    const year = moment.width === 2 ? fullYear(last) : moment.width === 4 ? last : -1;
    const fits = this.fits(0, year, second, first) | this.fits(1, year, first, second) | (first === second ? AGREE : 0);
    const yearFirst = short && firstWidth === 2 ? this.fits(2, fullYear(first), second, last) : 0;
    return (((short ? SHORT_YEAR : YEAR_LAST) + separator) << 4) | fits | yearFirst;
  }

  private year(): number {
    const year = this.moment.number(2, 4);
    return this.moment.width === 2 ? fullYear(year) : this.moment.width === 4 ? year : -1;
  }

  /** What stands around a month's name: `31 Jan. 2026`, `31-Jan-26`, `Jan 31, 2026`. */
  private skipGap(): boolean {
    const { moment } = this;
    const { at } = moment;
    if (!moment.take(MINUS) && !moment.take(SLASH)) {
      moment.take(POINT);
      moment.take(COMMA);
      moment.take(SPACE);
    }
    return moment.at > at;
  }
}
