// Output is a stream of pieces, so the same code fills a folder at any size, or memory.

import type { Batch, Table } from "../batch.ts";
import type { BatchFormat } from "../choices.ts";
import type { Kind } from "../truth.ts";
import { startTable } from "./lines.ts";
import { TRUTH_FILE } from "./names.ts";
import { Sheet } from "./sheet.ts";

/** What to add to the end of a file, whose path is within the output's folder. The next piece reuses the bytes. */
export type Piece = [file: string, content: Buffer | string];

export function* tablePieces(file: string, { columns, entries }: Table, format: BatchFormat): Iterable<Piece> {
  const sheet = new Sheet();
  const write = startTable(columns, format, sheet);
  for (const entry of entries) {
    write(entry);
    if (sheet.isFull) yield [file, sheet.take()];
  }
  yield [file, sheet.take()];
}

export interface Tally {
  bad: number;
  /** Rows by kind of defect. */
  kinds: Map<string, number>;
}

/** The batch and its truth, written side by side: the ledger is whatever was done to each row as it was made. */
export function* batchPieces(
  file: string,
  batch: Batch,
  { format, rows, kinds }: { format: BatchFormat; rows: number; kinds: readonly Kind[] },
  tally: Tally,
): Iterable<Piece> {
  const [sheet, ledger] = [new Sheet(), new Sheet()];
  const write = startTable(batch.columns, format, sheet);
  ledger.add(`{\n  "format": 1,\n  "rows": ${rows},\n  "defects": [`);
  let row = 0;
  for (const entry of batch.entries) {
    write(entry);
    if (entry.defects?.length) note(row, entry.defects, ledger, tally);
    row++;
    if (sheet.isFull) yield [file, sheet.take()];
    if (ledger.isFull) yield [TRUTH_FILE, ledger.take()];
  }
  yield [file, sheet.take()];
  for (const text of endOfTruth(kinds, batch)) {
    ledger.add(text);
    if (ledger.isFull) yield [TRUTH_FILE, ledger.take()];
  }
  yield [TRUTH_FILE, ledger.take()];
}

function note(row: number, defects: readonly Kind[], ledger: Sheet, tally: Tally): void {
  tally.bad++;
  for (const { kind, column } of defects) {
    ledger.add(`${tally.kinds.size > 0 ? "," : ""}\n    ${JSON.stringify({ row, kind, column })}`);
    tally.kinds.set(kind, (tally.kinds.get(kind) ?? 0) + 1);
  }
}

function* endOfTruth(kinds: readonly Kind[], { decoys, mismatches }: Batch): Iterable<string> {
  yield `\n  ],\n  "kinds": [${kinds.map((kind) => `\n    ${JSON.stringify(kind)}`)}\n  ],\n  "decoys": [`;
  for (const [i, { rows, ...kind }] of decoys.entries()) yield* kindWithList(i, kind, "rows", rows);
  if (mismatches.length > 0) yield '\n  ],\n  "mismatches": [';
  for (const [i, { cases, count, ...kind }] of mismatches.entries()) yield* kindWithList(i, kind, "cases", cases);
  yield "\n  ]\n}\n";
}

/** The list grows with the batch, so it is written an item at a time. */
function* kindWithList(place: number, kind: Kind, name: string, list: Iterable<unknown>): Iterable<string> {
  yield `${place > 0 ? "," : ""}\n    ${JSON.stringify(kind).slice(0, -1)},"${name}":[`;
  let separator = "";
  for (const item of list) {
    yield separator + JSON.stringify(item);
    separator = ",";
  }
  yield "]}";
}
