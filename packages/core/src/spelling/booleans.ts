import { DIGIT_ZERO } from "../bytes.ts";
import type { Numbers } from "../vector/vectors.ts";
import { AS_WRITTEN, RESPELL, UNREADABLE, type ValueReader } from "./reading.ts";

/** Five letters of five bits each fit a small integer. */
function pack(code: number, letter: number): number {
  return (code << 5) | (letter & 31);
}

function codes(...words: string[]): number[] {
  return words.map((word) => [...word].reduce((code, letter) => pack(code, letter.charCodeAt(0)), 0));
}

const TRUE_CODES = codes("true", "yes", "t", "y");
const FALSE_CODES = codes("false", "no", "f", "n");

export class BooleanReader implements ValueReader {
  read(bytes: Uint8Array, start: number, end: number, out: Numbers, row: number): number {
    if (end - start === 1 && (bytes[start] - DIGIT_ZERO) >>> 0 <= 1) {
      out.units[row] = bytes[start] - DIGIT_ZERO;
      return RESPELL;
    }
    if (end - start > "false".length) return UNREADABLE;
    let code = 0;
    let lower = 0x20;
    for (let i = start; i < end; i++) {
      if (((bytes[i] | 0x20) - 0x61) >>> 0 >= 26) return UNREADABLE;
      code = pack(code, bytes[i]);
      lower &= bytes[i];
    }
    const truth = TRUE_CODES.includes(code);
    if (!truth && !FALSE_CODES.includes(code)) return UNREADABLE;
    out.units[row] = truth ? 1 : 0;
    return lower && end - start >= "true".length ? AS_WRITTEN : RESPELL;
  }
}
