// Output is a stream of pieces, so the same code fills a folder at any size, or memory.

import type { Batch, Table } from "../batch.ts";
import type { BatchFormat } from "../choices.ts";
import type { Kind } from "../truth.ts";
import { lineWriter } from "./lines.ts";
import { TRUTH_FILE } from "./names.ts";

/** Text to add to the end of a file, whose path is within the output's folder. */
export type Piece = [file: string, text: string];

const PIECE_LENGTH = 2 ** 16;

/** Joins small texts into pieces that are worth a write. */
function* gathered(file: string, texts: Iterable<string>): Iterable<Piece> {
  let piece = "";
  for (const text of texts) {
    piece += text;
    if (piece.length < PIECE_LENGTH) continue;
    yield [file, piece];
    piece = "";
  }
  yield [file, piece];
}

export function* tablePieces(file: string, { columns, entries }: Table, format: BatchFormat): Iterable<Piece> {
  const { header, line } = lineWriter(columns, format);
  function* lines() {
    yield header;
    for (const entry of entries) yield line(entry);
  }
  yield* gathered(file, lines());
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
  const { header, line } = lineWriter(batch.columns, format);
  let text = header;
  let ledger = `{\n  "format": 1,\n  "rows": ${rows},\n  "defects": [`;
  let separator = "";
  let row = 0;
  for (const entry of batch.entries) {
    text += line(entry);
    if (entry.defects?.length) {
      tally.bad++;
      for (const { kind, column } of entry.defects) {
        tally.kinds.set(kind, (tally.kinds.get(kind) ?? 0) + 1);
        ledger += `${separator}\n    ${JSON.stringify({ row, kind, column })}`;
        separator = ",";
      }
    }
    row++;
    if (text.length < PIECE_LENGTH) continue;
    yield [file, text];
    yield [TRUTH_FILE, ledger];
    text = ledger = "";
  }
  yield [file, text];
  yield [TRUTH_FILE, ledger];
  yield* gathered(TRUTH_FILE, endOfTruth(kinds, batch.decoys));
}

function* endOfTruth(kinds: readonly Kind[], decoys: Batch["decoys"]): Iterable<string> {
  yield `\n  ],\n  "kinds": [${kinds.map((kind) => `\n    ${JSON.stringify(kind)}`)}\n  ],\n  "decoys": [`;
  for (const [i, { rows, ...kind }] of decoys.entries()) {
    yield `${i > 0 ? "," : ""}\n    ${JSON.stringify(kind).slice(0, -1)},"rows":[`;
    let separator = "";
    for (const row of rows) {
      yield separator + row;
      separator = ",";
    }
    yield "]}";
  }
  yield "\n  ]\n}\n";
}
