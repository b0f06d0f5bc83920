import { code, counted, listed, quote, type Report } from "@rowgate/core";

const SEPARATORS = new Map([
  [";", "semicolons"],
  ["\t", "tabs"],
  ["|", "pipes"],
]);

const MOST_NAMES = 6;

/** How the source was read, where that was not plain. Each note follows the word "Read". */
export function describeReading({ source }: Report): string[] {
  const { delimiter, encoding, matched, spellings } = source;
  const usualDelimiter = source.format === "tsv" ? "\t" : ",";
  const notes = [];

  if (!/^utf-?8$/i.test(encoding)) notes.push(`as ${encoding}`);
  if (delimiter !== undefined && delimiter !== usualDelimiter) {
    notes.push(`with ${SEPARATORS.get(delimiter) ?? quote(delimiter)} between fields`);
  }
  if (source.title_lines > 0) notes.push(`skipping ${counted(source.title_lines, "line")} above the header`);
  if (source.blank_lines > 0) notes.push(`skipping ${counted(source.blank_lines, "blank line")}`);
  if (source.multiline_records > 0) {
    notes.push(`with ${counted(source.multiline_records, "record that spans", "records that span")} lines`);
  }
  if (matched.length > 0) notes.push(few(matched.map(({ column, header }) => `${quote(header)} as ${code(column)}`)));
  for (const format of new Set(spellings.map((spelling) => spelling.format))) {
    const columns = spellings.filter((spelling) => spelling.format === format).map(({ column }) => code(column));
    notes.push(`${few(columns)} in the spelling ${format}`);
  }
  return notes;
}

function few(items: string[]): string {
  return listed(items, "and", MOST_NAMES);
}
