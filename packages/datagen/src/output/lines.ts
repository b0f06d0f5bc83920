import { code, RowgateError } from "@rowgate/core";
import type { Cell, Entry, Table } from "../batch.ts";
import type { BatchFormat } from "../choices.ts";
import type { Sheet } from "./sheet.ts";

type LineWriter = (entry: Entry) => void;

const [COMMA, NEWLINE] = Buffer.from(",\n");

function csvWriter(columns: Table["columns"], sheet: Sheet): LineWriter {
  const write: LineWriter = ({ cells, cutAt }) => {
    const last = cutAt === undefined ? cells.length - 1 : Math.floor(cutAt * (cells.length - 1));
    for (let i = 0; i <= last; i++) sheet.addField(cells[i] ?? "", i < last ? COMMA : NEWLINE);
  };
  write({ cells: columns.map(({ name }) => name) });
  return write;
}

/** The text that JSON holds without quotes, by the column's type. */
const BARE: Partial<Record<Table["columns"][number]["type"], RegExp>> = {
  integer: /^-?(0|[1-9]\d*)(\.\d+)?$/,
  decimal: /^-?(0|[1-9]\d*)(\.\d+)?$/,
  boolean: /^(true|false)$/,
  json: /^[[{]/,
};

type JsonWriter = (cells: readonly Cell[]) => string | undefined;

interface Field {
  /** What is left of its dotted name. */
  path: string[];
  name: string;
  write: JsonWriter;
}

function objectWriter(fields: Field[]): JsonWriter {
  const members = [...new Set(fields.map(({ path }) => path[0]))].map((key) => {
    const inside = fields
      .filter(({ path }) => path[0] === key)
      .map((field) => ({ ...field, path: field.path.slice(1) }));
    const leaf = inside.find(({ path }) => path.length === 0);
    if (leaf && inside.length > 1) {
      const message = `cannot write JSON in which ${code(leaf.name)} is a column and also holds other columns`;
      throw new RowgateError({ message, hint: "Use `--format csv`." });
    }
    return { opening: `${JSON.stringify(key)}:`, write: leaf?.write ?? objectWriter(inside) };
  });
  return (cells) => {
    let text = "";
    for (const { opening, write } of members) {
      const value = write(cells);
      if (value !== undefined) text += (text ? "," : "") + opening + value;
    }
    return `{${text}}`;
  };
}

function jsonWriter(columns: Table["columns"], sheet: Sheet): LineWriter {
  const fields = columns.map(({ name, type, format }, index): Field => {
    const bare = format === undefined ? BARE[type] : undefined;
    const write: JsonWriter = ({ [index]: cell }) => (cell && bare?.test(cell) ? cell : JSON.stringify(cell));
    return { path: name.split("."), name, write };
  });
  const write = objectWriter(fields);
  return ({ cells, cutAt }) => {
    const text = write(cells) ?? "";
    sheet.add(`${cutAt === undefined ? text : text.slice(0, 2 + Math.floor(cutAt * (text.length - 2)))}\n`);
  };
}

/** Writes any header, and gives what writes each record. */
export function startTable(columns: Table["columns"], format: BatchFormat, sheet: Sheet): LineWriter {
  return (format === "csv" ? csvWriter : jsonWriter)(columns, sheet);
}
