import { RowgateError } from "../problem.ts";
import type { Source } from "./layout.ts";

const SIGNATURES: [start: string, kind: string][] = [
  ["PK\x03\x04", "a ZIP archive or a workbook"],
  ["\xd0\xcf\x11\xe0", "an old Excel workbook"],
  ["PAR1\x15", "a Parquet file"],
  ["SQLite format 3\0", "an SQLite database"],
  ["%PDF-", "a PDF document"],
  ["\x89PNG", "an image"],
  ["\xff\xd8\xff", "an image"],
  ["\x28\xb5\x2f\xfd", "compressed with Zstandard"],
  ["\xfd7zXZ", "compressed with xz"],
];

const SAMPLE_BYTES = 8192;

/** Text has next to no control characters besides white space, and compressed or random bytes are a tenth such. */
const MOST_CONTROLS = 0.04;

export function refuseBinary({ name }: Source, head: Uint8Array): void {
  const start = String.fromCharCode(...head.subarray(0, 16));
  const kind = SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
  const sample = head.subarray(0, SAMPLE_BYTES);
  let controls = 0;
  let zeros = 0;
  for (let i = 0; i < sample.length; i++) {
    if (sample[i] < 0x09 || (sample[i] > 0x0d && sample[i] < 0x1b && sample[i] !== 0x1a)) controls++;
    if (sample[i] === 0) zeros++;
  }
  if (kind === undefined && controls <= Math.max(2, sample.length * MOST_CONTROLS)) return;
  const mayBeUtf16 = kind === undefined && zeros === controls && zeros < sample.length * 0.6;
  throw new RowgateError({
    message: `the file is ${kind ?? "binary"}, not text`,
    hint: mayBeUtf16
      ? "If it is UTF-16 with no byte order mark, give `--encoding utf-16le` or `--encoding utf-16be`."
      : "Give CSV, TSV, JSON Lines or a JSON array, plain or gzipped.",
    place: { file: name },
  });
}
