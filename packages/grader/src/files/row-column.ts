// Finds the row numbers in a file of flagged rows, from its first lines.

import { code, LIMITS, listed, RowgateError, shorten } from "@rowgate/core";
import Papa from "papaparse";

export interface RowColumn {
  delimiter: string;
  /** Records that hold no flag: the header, and any above it. */
  skipped: number;
  index: number;
  /** The most fields that a record may have. */
  width: number;
}

/** Best first: a quarantine has `_row` beside the batch's own columns, and Pandera's failure cases have `index`. */
const NAMES = ["_row", "row", "rows", "row_index", "index"];
const DELIMITERS = [",", ";", "\t", "|"];
const SAMPLE_LENGTH = 2 ** 18;

export const WANTED = "Write a `row` header, and below it the index of each bad row, counted from 0.";

/** As pandas, NumPy and spreadsheets write one: `17`, `17.0`, `1.7e+01`. `17.000` could be seventeen thousand. */
const NUMBER = /^(?!\d{1,3}[.,]000$)[+-]?\d+([.,]0*|\.\d+e[+-]?\d+|e\+?\d+)?$/i;

export function numberIn(cell: string): number | undefined {
  const text = cell.trim();
  return NUMBER.test(text) ? Number(text.replace(",", ".")) : undefined;
}

export function isBlank(cell: string): boolean {
  return cell.trim() === "";
}

function nameOf(cell: string): string {
  // Trimming would hide that a tab is the separator, as it is after an unnamed column.
  if (cell.includes("\t")) return cell;
  // NumPy writes its header as a comment.
  return cell.replace(/^#/, "").trim().toLowerCase().replace(/[ -]/g, "_");
}

function sample(text: string, delimiter: string): string[][] {
  const preview = LIMITS.titleLines + 1;
  return Papa.parse<string[]>(text.slice(0, SAMPLE_LENGTH), { delimiter, newline: "\n", preview }).data;
}

/** Whether the first column only numbers the lines, as a data frame's new index does. */
function countsUp(records: string[][]): boolean {
  const first = numberIn(records[0]?.[0] ?? "");
  return (first === 0 || first === 1) && records.every(([cell], i) => numberIn(cell) === first + i);
}

function named(records: string[][], file: string): Omit<RowColumn, "delimiter"> | undefined {
  for (const [line, cells] of records.entries()) {
    const names = cells.map(nameOf);
    const name = NAMES.find((each) => names.includes(each));
    if (name === undefined) continue;
    // In the last record of another table, this is a value that only reads like a header.
    const endsTable = cells.length > 1 && records[line - 1]?.length === cells.length;
    if (
      endsTable &&
      records
        .slice(line + 1)
        .flat()
        .every(isBlank)
    )
      return undefined;
    const index = names.indexOf(name);
    if (index === names.lastIndexOf(name)) return { skipped: line + 1, index, width: cells.length };
    const place = { file, line: line + 1 };
    throw new RowgateError({ message: `there are two ${code(name)} columns`, hint: "Keep one.", place });
  }
  return undefined;
}

/** Whether the rows could be in a column beside a data frame's index, which sorting or filtering has shuffled. */
function hasRival(top: string[], rest: string[][]): boolean {
  if (top.some((cell) => /(^|_)(rows?|index|idx)(_|$)/.test(nameOf(cell)))) return true;
  return top.length === 2 && rest.length > 0 && rest.every(([, cell = ""]) => /^\d+(\.0)?$/.test(cell));
}

/** What is written when nobody names the column, as far as it has only one meaning. */
function unnamed(records: string[][]): Omit<RowColumn, "delimiter"> | undefined {
  const [top, ...rest] = records.filter((cells) => !cells.every(isBlank));
  const [width, header] = [top.length, records.indexOf(top) + 1];
  const isNumber = (cell: string) => numberIn(cell) !== undefined;
  if (isNumber(top[0]) && top.slice(1).every(isBlank)) return { skipped: 0, index: 0, width: 1 };
  // A Series of row numbers beside its index: with no header, and with the one that pandas makes up.
  const isSeries = width === 2 && top.every(isNumber) && rest.length > 0 && top[0] === "0" && countsUp([top, ...rest]);
  if (isSeries) return { skipped: 0, index: 1, width };
  if (top.join() === ",0") return { skipped: header, index: 1, width };
  // The bad rows of a data frame, which have kept their index.
  const keptIndex = top[0] === "" && !countsUp(rest) && !hasRival(top, rest);
  return keptIndex ? { skipped: header, index: 0, width } : undefined;
}

export function findRowColumn(text: string, file: string): RowColumn {
  const refusal = (message: string, hint = WANTED) => new RowgateError({ message, hint, place: { file } });
  if (!/[^\s",;|]/.test(text)) throw refusal("the file is empty", "To flag nothing, write the header `row` alone.");
  if (/^\s*[[{]/.test(text)) throw refusal("this is JSON, not a CSV file of flagged rows");

  const samples = DELIMITERS.map((delimiter) => ({ delimiter, records: sample(text, delimiter) }));
  for (const { delimiter, records } of samples) {
    const found = named(records, file);
    if (found) return { ...found, delimiter };
  }
  const tops = samples.map(({ records }) => records.find((cells) => !cells.every(isBlank)) ?? []);
  const top = tops.reduce((widest, cells) => (cells.length > widest.length ? cells : widest));
  const { delimiter, records } = samples[tops.indexOf(top)];
  const found = top.length > 0 ? unnamed(records) : undefined;
  if (found) return { ...found, delimiter };
  if (numberIn(top[0] ?? "") !== undefined)
    throw refusal("it has several columns, and no header to say which is `row`");
  const names = top.filter((cell) => !isBlank(cell)).map((cell) => code(shorten(cell)));
  throw refusal(`there is no \`row\` column${names.length > 0 ? `, only ${listed(names)}` : ""}`);
}
