// A parser makes an array and strings for every record, which is most of the time of grading a long file.

import type { Flags } from "../flags.ts";
import type { RowColumn } from "./row-column.ts";

const [NEWLINE, QUOTE, ZERO] = ["\n", '"', "0"].map((character) => character.charCodeAt(0));

/**
 * Takes the lines at the start that leave no doubt: they have no quote, and their row is in the batch and in plain
 * digits. It says how far it came, and the parser reads or refuses the rest.
 */
export function takePlainLines(text: string, { delimiter, skipped, index, width }: RowColumn, flags: Flags) {
  const separator = delimiter.charCodeAt(0);
  let [lines, length] = [0, 0];
  let [field, row, digits] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit === NEWLINE) {
      if (lines >= skipped && !(digits > 0 && field < width && flags.add(row))) break;
      lines++;
      length = at + 1;
      field = row = digits = 0;
    } else if (unit === separator) field++;
    else if (unit === QUOTE) break;
    else if (field === index && lines >= skipped) {
      if (unit < ZERO || unit > ZERO + 9) break;
      row = 10 * row + unit - ZERO;
      digits++;
    }
  }
  return { lines, length };
}
