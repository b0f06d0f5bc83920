import { encode, holdsAt, MINUS } from "../bytes.ts";
import { RowgateError } from "../problem.ts";
import * as decimal from "../values/decimal.ts";
import { type Numbers, SAFE } from "../vector/vectors.ts";
import { skipSpace, skipSpaceBack } from "../vector/white-space.ts";
import { quote } from "../wording.ts";
import { NUMBER_NOTATIONS, NumberReader } from "./numbers.ts";
import { RESPELL, UNREADABLE, type ValueReader } from "./reading.ts";

const SAMPLE = /^([^\d.,+-]*)\d+(?:([,. '])\d{3})?(?:\2\d{3})*(?:([,.])\d+)?([^\d.,]*)$/;

export type NumberFormat = Record<"prefix" | "group" | "point" | "suffix", string>;

/** The marks and units of a sample such as `1.234,56`, `$1,234.50` or `12.5%`. Nothing, if it is no number. */
export function numberFormatOf(sample: string): NumberFormat | undefined {
  const match = SAMPLE.exec(sample.replace(/\s/g, " ").replaceAll("’", "'"));
  if (!match) return undefined;
  const [, prefix, group = "", point = group === "." ? "," : ".", suffix] = match;
  return { prefix, group, point, suffix };
}

export function declaredNumberReader(type: "integer" | "decimal", sample: string): ValueReader {
  const { prefix = "", group, point, suffix = "" } = numberFormatOf(sample) ?? {};
  const spelling = NUMBER_NOTATIONS[type].spellings.indexOf(`1${group}234${point}56`);
  const unclear = type === "decimal" && /^\D*\d+[.,]\d{3}\D*$/.test(sample);
  if (spelling < 0 || unclear) {
    const hint = "Give a sample with its thousands and two decimals, such as '1.234,56' or '$1,234.56'.";
    throw new RowgateError({ message: `${quote(sample)} does not show how numbers are spelled`, hint });
  }
  const digits = new NumberReader(type, { spelling, rivals: [] });
  return prefix || suffix ? new AffixReader(digits, encode(prefix.trim()), encode(suffix.trim())) : digits;
}

/** Takes off a currency sign or a unit. A minus may stand on either side of a prefix. */
class AffixReader implements ValueReader {
  constructor(
    private readonly digits: ValueReader,
    private readonly prefix: Uint8Array,
    private readonly suffix: Uint8Array,
  ) {}

  read(bytes: Uint8Array, start: number, end: number, out: Numbers, row: number): number {
    const { prefix, suffix } = this;
    const negated = prefix.length > 0 && bytes[start] === MINUS;
    const opening = negated ? start + 1 : start;
    const closing = end - suffix.length;
    if (closing <= opening + prefix.length) return UNREADABLE;
    if (!holdsAt(bytes, opening, prefix) || !holdsAt(bytes, closing, suffix)) return UNREADABLE;
    const first = skipSpace(bytes, opening + prefix.length, closing);
    if (negated && bytes[first] === MINUS) return UNREADABLE;
    const verdict = this.digits.read(bytes, first, skipSpaceBack(bytes, first, closing), out, row);
    if (verdict >= UNREADABLE) return verdict;
    if (negated && out.units[row] > SAFE) out.set(row, decimal.negate(out.get(row)));
    else if (negated) out.units[row] = 0 - out.units[row];
    return RESPELL;
  }
}
