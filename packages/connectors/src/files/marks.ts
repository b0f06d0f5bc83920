// What a file's first bytes say that it is.

import { LEADING_COLUMNS } from "@rowgate/core";

/** More than any mark has. */
export const HEAD_BYTES = 64;

const KINDS = {
  gzip: "1f8b",
  zip: "504b0304",
  sqlite: Buffer.from("SQLite format 3\0").toString("hex"),
  // "PAR1", and then the start of a page or of the footer, which is no printable character.
  parquet: "5041523115",
};

const ENCODINGS = { "utf-8": "efbbbf", "utf-16le": "fffe", "utf-16be": "feff" };

/** It is the same whatever separator the file has been saved with. */
const QUARANTINE = Buffer.from(LEADING_COLUMNS[0]).toString("hex");

export function marksIn(head: Buffer) {
  const hex = head.toString("hex");
  const among = <Name extends string>(marks: Record<Name, string>) => {
    for (const name in marks) if (hex.startsWith(marks[name])) return name;
    return undefined;
  };
  const isQuarantine = hex.startsWith(QUARANTINE) || hex.startsWith(ENCODINGS["utf-8"] + QUARANTINE);
  return { kind: among(KINDS), encoding: among(ENCODINGS), isQuarantine };
}
