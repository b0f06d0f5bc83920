import { ByteBuffer } from "../bytes.ts";
import { type Disk, type Extent, fetchWords } from "./disk.ts";
import {
  COPY_CHECK,
  COPY_ROW,
  COPY_WORDS,
  END,
  EXAMPLE,
  MARK_BITS,
  NOTE,
  REWRITTEN,
  ROW_WORDS,
  SET_ASIDE,
  START,
} from "./ledger.ts";

export interface Verdicts {
  ledger: Extent;
  /** In the order of their rows. */
  copies?: Extent;
}

/** A segment's ledger, with its copies marked in it. `setsAside` tells of each check. */
export function fetchVerdicts(disk: Disk, verdicts: Verdicts, setsAside: boolean[], buffer = new ByteBuffer()) {
  const ledger = fetchWords(disk, verdicts.ledger, buffer);
  const copies = verdicts.copies ? fetchWords(disk, verdicts.copies, new ByteBuffer()) : new Int32Array();
  for (let at = 0; at < copies.length; at += COPY_WORDS) {
    const marks = setsAside[copies[at + COPY_CHECK]] ? SET_ASIDE | EXAMPLE : EXAMPLE;
    ledger[copies[at + COPY_ROW] * ROW_WORDS + NOTE] |= marks;
  }
  return { ledger, copies };
}

/** What a row of the ledger takes in the clean file. */
export function cleanSizeOf(ledger: Int32Array, row: number, terminatorSize: number): number {
  const at = row * ROW_WORDS;
  const note = ledger[at + NOTE];
  if (note & SET_ASIDE) return 0;
  return (note & REWRITTEN ? 0 : ledger[at + END] - ledger[at + START]) + (note >> MARK_BITS || terminatorSize);
}
