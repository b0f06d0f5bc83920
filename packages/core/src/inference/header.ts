// With no contract, the widest of the first lines is taken for the header. In dirty data, that may be a record.

import { decode } from "../bytes.ts";
import { defineContract } from "../contract/load.ts";
import type { Column } from "../contract/model.ts";
import type { Disk } from "../engine/disk.ts";
import { RowgateError } from "../problem.ts";
import { layOut } from "../records/lay-out.ts";
import type { Source } from "../records/layout.ts";
import { commonest, tallyOf } from "./tally.ts";

const BYTES_BELOW = 16 * 1024;

const hasLetter = (text: string) => /\p{L}/u.test(text);

/** Rough, as it need only count fields and find one name: what is in quotes is left out if it holds a separator. */
function cellsOf(line: string, delimiter: string): string[] {
  const plain = line.replace(/"[^"]*"/g, (quoted) => (quoted.includes(delimiter) ? "?" : quoted.slice(1, -1)));
  return plain.split(delimiter).map((cell) => cell.trim());
}

/** A column by which to find the true header, if that is above the widest line. Throws if no line has names. */
export function headerAbove(disk: Disk, source: Source): Column[] {
  const layout = layOut(disk, source, []);
  if ("paths" in layout || !layout.headerLine) return [];
  const head = new Uint8Array(Math.min(source.size, layout.start + BYTES_BELOW));
  disk.read(source.file, head, 0);
  const delimiter = String.fromCharCode(layout.delimiter);
  const lines = decode(head)
    .split(/\r\n?|\n/)
    .map((line) => cellsOf(line, delimiter));
  const widths = lines.flatMap(({ length }) => (length > 1 ? [String(length)] : []));
  const usual = Number(commonest(tallyOf(widths), String)[0]?.[0] ?? 1);
  const above = lines.slice(0, layout.headerLine - 1).filter((cells) => cells.filter(hasLetter).length * 2 > usual);

  const hasNames = layout.names.some(hasLetter);
  const isTooWide = lines[layout.headerLine - 1].length > usual;
  const header = hasNames ? above.find(({ length }) => isTooWide && length === usual) : above[0];
  const name = header?.find(hasLetter);
  if (name !== undefined) return defineContract({ dataset: "header", columns: { [name]: {} } }).columns;
  if (hasNames) return [];
  const place = { file: source.name, line: layout.headerLine };
  throw new RowgateError({ message: "this line has values, and no names", hint: "Add a header above it.", place });
}
