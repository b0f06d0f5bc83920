// With no contract, the widest of the first lines is taken for the header. That may be a row of numbers.

import { decode } from "../bytes.ts";
import { defineContract } from "../contract/load.ts";
import type { Column } from "../contract/model.ts";
import type { Disk } from "../engine/disk.ts";
import { RowgateError } from "../problem.ts";
import { layOut } from "../records/lay-out.ts";
import type { Source } from "../records/layout.ts";

/** Columns by which to find the true header, if the widest line has no letter. Throws if no line names the columns. */
export function headerAbove(disk: Disk, source: Source): Column[] {
  const layout = layOut(disk, source, []);
  if ("paths" in layout || !layout.headerLine || /\p{L}/u.test(layout.names.join())) return [];
  const head = new Uint8Array(layout.start);
  disk.read(source.file, head, 0);
  const lines = decode(head).split(/\r\n?|\n/, layout.headerLine - 1);
  const cells = lines.findLast((line) => line.trim() !== "")?.split(String.fromCharCode(layout.delimiter)) ?? [];
  const name = cells.map((cell) => cell.replace(/^[\s"\uFEFF]+|[\s"]+$/g, "")).find((cell) => /\p{L}/u.test(cell));
  if (name !== undefined && cells.length * 2 > layout.names.length) {
    return defineContract({ dataset: "header", columns: { [name]: {} } }).columns;
  }
  const place = { file: source.name, line: layout.headerLine };
  throw new RowgateError({ message: "this line has values, and no names", hint: "Add a header above it.", place });
}
