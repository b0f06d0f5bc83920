// Joins tables by their columns' names. One whose header is the batch's is copied, and any other is written out again.

import { type Column, code, grouped, isTyped, LIMITS, looseName, RowgateError, type Source } from "@rowgate/core";
import { type DelimitedLayout, matchColumns } from "@rowgate/core/records";
import type { Disk } from "@rowgate/core/tasks";
import { csvCell, layOutRows, quoted, recordsOf } from "../delimited-text.ts";
import type { JoinedText } from "./joined-text.ts";

/** The header that all the files share. */
export class SharedHeader {
  readonly typed: boolean[] = [];
  /** Whether a column was met after some records had been written without it. */
  widened = false;
  private readonly names: string[] = [];
  private readonly places = new Map<string, number>();
  private first: { name: string; layout: DelimitedLayout; found: boolean[] } | undefined;

  constructor(private readonly columns: readonly Column[]) {}

  layoutOf(size: number): DelimitedLayout {
    const layout = layOutRows(this.names, size);
    if (!this.first) return layout;
    const { format, delimiter, keepsEmptyRows } = this.first.layout;
    return { ...layout, format, delimiter, keepsEmptyRows };
  }

  append(disk: Disk, joined: JoinedText, source: Source, layout: DelimitedLayout): void {
    if (layout.repair) {
      const message = "a quarantine file cannot be part of a batch of many files";
      throw new RowgateError({ message, hint: "Check it by itself, or move it away.", place: { file: source.name } });
    }
    if (layout.names.length === 0) return;
    const places = this.place(source, layout);
    if (this.widened) return;
    const { delimiter, mostFields } = this.layoutOf(0);
    const isInPlace = places.length === mostFields && places.every((place, field) => place === field);
    const isPlain = layout.delimiter === delimiter && layout.mostFields === mostFields && !layout.trailingSeparator;
    joined.begin(source.name, layout.firstLine, !(isInPlace && isPlain) || undefined);
    if (isInPlace && isPlain) joined.copy(source, layout.start, layout.end);
    else this.rewrite(disk, joined, source, layout, places);
  }

  private rewrite(disk: Disk, joined: JoinedText, source: Source, layout: DelimitedLayout, places: number[]): void {
    const { delimiter, mostFields } = this.layoutOf(0);

    const separator = String.fromCharCode(delimiter);
    let line = 0;
    for (const records of recordsOf(disk, source.file, layout, "latin1")) {
      const lines = records.map(({ line: own, cells }) => {
        const text =
          typeof cells === "string"
            ? stillMalformed(cells, separator, mostFields)
            : rowOf(cells, places, separator, mostFields);
        const skipped = "\n".repeat(own - line);
        line = own + 1 + (text.match(/\r\n?|\n/g)?.length ?? 0);
        return `${skipped}${text}\n`;
      });
      joined.append(lines.join(""));
    }
  }

  /** Where each of a file's fields goes. The contract's columns meet under any of their names. */
  private place(source: Source, layout: DelimitedLayout): number[] {
    const matches = matchColumns(this.columns, layout.names);
    const found = matches.map((fields) => fields.length > 0);
    const isFirst = this.first === undefined;
    this.first ??= { name: source.name, layout, found };
    const { first } = this;
    const odd = this.columns.findIndex(
      ({ mayBeAbsent, mayBeAbsentInPart }, column) =>
        !mayBeAbsent && !mayBeAbsentInPart && found[column] !== first.found[column],
    );
    if (odd >= 0) {
      const [lacking, having] = found[odd] ? [first.name, source.name] : [source.name, first.name];
      const hint = "If it has another name there, add that to its `aliases`.";
      throw new RowgateError({
        message: `${lacking} lacks ${code(this.columns[odd].name)}, which ${having} has`,
        hint,
      });
    }
    const columnOf = new Map(matches.flatMap((fields, column) => fields.map((field) => [field, column])));
    const copies = new Map<string, number>();
    return layout.names.map((name, field) => {
      const stem = JSON.stringify(columnOf.get(field) ?? looseName(name));
      const key = `${stem} ${copies.set(stem, (copies.get(stem) ?? 0) + 1).get(stem)}`;
      const place = this.places.get(key) ?? this.add(key, name, isFirst);
      this.typed[place] ||= isTyped(source, field);
      return place;
    });
  }

  private add(key: string, name: string, isFirst: boolean): number {
    if (this.names.length === LIMITS.columns) {
      throw new RowgateError({ message: `the files have more columns than the limit of ${grouped(LIMITS.columns)}` });
    }
    this.widened ||= !isFirst;
    this.places.set(key, this.names.length);
    return this.names.push(name) - 1;
  }
}

function rowOf(cells: string[], places: number[], separator: string, width: number): string {
  const row = new Array<string>(width).fill("");
  for (const [field, place] of places.entries()) row[place] = csvCell(cells[field], separator);
  return row.join(separator);
}

/** A record that did not fit its own header must not happen to fit the shared one. */
function stillMalformed(text: string, separator: string, width: number): string {
  if (!text.includes('"') && text.split(separator).length !== width) return text;
  return width > 1 ? quoted(text) : `${quoted(text)}${separator}?`;
}
