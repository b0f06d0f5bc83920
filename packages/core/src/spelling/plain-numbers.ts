// Numbers of up to 15 digits in the spelling of clean output are nearly all that is ever read.

import { DIGIT_ZERO, MINUS, POINT } from "../bytes.ts";
import { loadTexts, withRegisters } from "../vector/registers.ts";
import { copyRows, type Numbers, PRESENT, powerOfTen, rowsSet, type Texts } from "../vector/vectors.ts";
import { leadingDigits, valueOfDigits } from "../words.ts";

const NO_MARK = -1;

/** Reads such cells into `out`, and counts them by shape. `rest`, the rows of the others, is a view of a register. */
export const readPlainNumbers = withRegisters(({ state, start, end, result: { units, scale }, rows }) => {
  const readAll = (view: DataView, count: number, mark: number) => {
    let left = 0;
    let pointed = 0;
    for (let row = 0; row < count; row++) {
      if (state[row] !== PRESENT) continue;
      const last = end[row];
      const negative = Number(view.getUint8(start[row]) === MINUS);
      const first = (start[row] + negative) | 0;
      let word = view.getInt32(first, true);
      const startsWithZero = (word & 0xff) === DIGIT_ZERO;
      let value = 0;
      let point = last;
      let i = first;
      // Four digits a turn, so that the turns seldom differ from row to row.
      for (let size = Math.min(leadingDigits(word), (last - i) | 0); size > 0; ) {
        value = value * powerOfTen(size) + valueOfDigits(word, size);
        i = (i + size) | 0;
        if (i === last) break;
        if (point === last && view.getUint8(i) === mark) point = i++;
        word = view.getInt32(i, true);
        size = Math.min(leadingDigits(word), (last - i) | 0);
      }
      const wholeDigits = (point - first) | 0;
      const marked = (last - point) | 0;
      const isPadded = startsWithZero && (wholeDigits > 1 || negative > value);
      const mayBeThousands = marked === 4 && wholeDigits <= 3;
      if (i !== last || wholeDigits === 0 || wholeDigits + marked > 15 || marked === 1 || isPadded || mayBeThousands) {
        rows[left++] = row;
        continue;
      }
      units[row] = (1 - 2 * negative) * value;
      scale[row] = marked > 0 ? marked - 1 : 0;
      pointed += marked > 0 ? 1 : 0;
    }
    return { left, pointed };
  };

  return (cells: Texts, out: Numbers, count: number, takesPoint: boolean) => {
    loadTexts(cells, count);
    const { left, pointed } = readAll(cells.store.view, count, takesPoint ? POINT : NO_MARK);
    copyRows(out.units, units, count);
    copyRows(out.scale, scale, count);
    const whole = count - rowsSet(cells.state, count).length - left - pointed;
    return { rest: rows.subarray(0, left), whole, pointed };
  };
});
