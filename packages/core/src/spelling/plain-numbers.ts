// Numbers of up to 15 digits in the spelling of clean output are nearly all that is ever read.

import { DIGIT_ZERO, MINUS, POINT } from "../bytes.ts";
import { withRegisters } from "../vector/registers.ts";
import { copyRows, type Numbers, PRESENT, type Texts } from "../vector/vectors.ts";
import { leadingDigits, valueOfDigits } from "../words.ts";

/** Reads those into `out`. Gives the rows of all other cells, and how many that it read had a point and had none. */
export const readPlainNumbers = withRegisters(({ texts, result, rows }) => {
  const tens = Float64Array.of(1, 10, 100, 1000, 10_000);
  const counts = new Int32Array(2);

  const loop = (view: DataView, count: number, takesPoint: boolean) => {
    let left = 0;
    for (let row = 0; row < count; row++) {
      if (texts.state[row] !== PRESENT) continue;
      const end = texts.end[row];
      const negative = view.getUint8(texts.start[row]) === MINUS;
      const first = (texts.start[row] + (negative ? 1 : 0)) | 0;
      const startsWithZero = view.getUint8(first) === DIGIT_ZERO;
      let value = 0;
      let point = end;
      let i = first;
      // Four digits a turn, so that the turns seldom differ from row to row.
      while (i < end) {
        const word = view.getInt32(i, true);
        const size = Math.min(leadingDigits(word), (end - i) | 0);
        if (size === 0) break;
        value = value * tens[size] + valueOfDigits(word, size);
        i = (i + size) | 0;
        if (takesPoint && point === end && i < end && view.getUint8(i) === POINT) point = i++;
      }
      const padded = startsWithZero && (point - first > 1 || (negative && value === 0));
      const mayBeThousands = end - point === 4 && point - first <= 3;
      if (i !== end || first === end || end - first > 15 || point === end - 1 || padded || mayBeThousands) {
        rows[left++] = row;
        continue;
      }
      result.units[row] = negative ? -value : value;
      result.scale[row] = point === end ? 0 : end - point - 1;
      counts[point === end ? 0 : 1]++;
    }
    return left;
  };

  return (cells: Texts, out: Numbers, count: number, takesPoint: boolean) => {
    counts.fill(0);
    texts.load(cells, count);
    const left = loop(cells.store.view, count, takesPoint);
    copyRows(out.units, result.units, count);
    copyRows(out.scale, result.scale, count);
    return { rest: rows.subarray(0, left), whole: counts[0], pointed: counts[1] };
  };
});
