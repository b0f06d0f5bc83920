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

/** The first lines of delimited text, and how many fields most have. */
function glanceAt(disk: Disk, source: Source) {
  const layout = layOut(disk, source, []);
  if ("paths" in layout || !layout.headerLine) return undefined;
  const head = new Uint8Array(Math.min(source.size, layout.start + BYTES_BELOW));
  disk.read(source.file, head, 0);
  const delimiter = String.fromCharCode(layout.delimiter);
  const lines = decode(head)
    .split(/\r\n?|\n/)
    .map((line) => cellsOf(line, delimiter));
  const widths = lines.flatMap(({ length }) => (length > 1 ? [String(length)] : []));
  const usual = Number(commonest(tallyOf(widths), String)[0]?.[0] ?? 1);
  return { names: layout.names, headerLine: layout.headerLine, lines, usual };
}

function columnsNamed(names: string[]): Column[] {
  return defineContract({ dataset: "header", columns: Object.fromEntries(names.map((name) => [name, {}])) }).columns;
}

/** One for each field that most lines have, for a file whose header fits none of its records. */
export function numberedColumns(disk: Disk, source: Source): Column[] {
  const { usual = 1 } = glanceAt(disk, source) ?? {};
  return usual > 1 ? columnsNamed(Array.from({ length: usual }, (_, index) => `column_${index + 1}`)) : [];
}

/** A column by which to find the true header, if that is above the widest line. Throws if no line has names. */
export function headerAbove(disk: Disk, source: Source): Column[] {
  const glance = glanceAt(disk, source);
  if (!glance) return [];
  const { names, headerLine, lines, usual } = glance;
  const above = lines.slice(0, headerLine - 1).filter((cells) => cells.filter(hasLetter).length * 2 > usual);

  const hasNames = names.some(hasLetter);
  const isTooWide = lines[headerLine - 1].length > usual;
  const header = hasNames ? above.find(({ length }) => isTooWide && length === usual) : above[0];
  const name = header?.find(hasLetter);
  if (name !== undefined) return columnsNamed([name]);
  if (hasNames) return [];
  const place = { file: source.name, line: headerLine };
  throw new RowgateError({ message: "this line has values, and no names", hint: "Add a header above it.", place });
}
