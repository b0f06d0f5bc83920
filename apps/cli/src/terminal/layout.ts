import { isAbsolute, relative } from "node:path";
import { grouped } from "@rowgate/core";
import type { Colours } from "./colours.ts";
import { printable } from "./printable.ts";

/** Each list of lines is a paragraph, and an empty one is left out. */
export function paragraphs(parts: readonly (readonly string[])[]): string {
  const written = parts.filter((lines) => lines.length > 0).map((lines) => `${lines.join("\n")}\n`);
  return written.join("\n");
}

type Style = (text: string) => string;

/** Indented lines in columns, with numbers to the right. Text is made printable, and takes its column's style. */
export function aligned(
  rows: readonly (readonly (string | number)[])[],
  styles: readonly (Style | undefined)[] = [],
  gap = "  ",
): string[] {
  const texts = rows.map((cells) => cells.map((cell) => (typeof cell === "number" ? grouped(cell) : printable(cell))));
  const widths = texts[0]?.map((_, column) => texts.reduce((most, cells) => Math.max(most, cells[column].length), 0));
  return texts.map((cells, row) => {
    const padded = cells.map((text, column) => {
      if (typeof rows[row][column] === "number") return text.padStart(widths[column]);
      return column < cells.length - 1 ? text.padEnd(widths[column]) : text;
    });
    return `  ${padded.map((text, column) => styles[column]?.(text) ?? text).join(gap)}`;
  });
}

export type Labelled = [label: string, text: string];

/** Two columns, in which a label is not repeated. */
export function labelled(lines: readonly Labelled[], { dim }: Colours): string[] {
  const rows = lines.map(([label, text], index) => [label === lines[index - 1]?.[0] ? "" : label, text]);
  return aligned(rows, [dim]);
}

/** A path inside the current folder is shown from there. */
export function nearby(path: string): string {
  const short = isAbsolute(path) ? relative(".", path) : path;
  return short.startsWith("..") ? path : short;
}
