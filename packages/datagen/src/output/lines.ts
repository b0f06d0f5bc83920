import { code, RowgateError } from "@rowgate/core";
import type { Cell, Entry, Table } from "../batch.ts";
import type { BatchFormat } from "../choices.ts";

export interface LineWriter {
  header: string;
  line(entry: Entry): string;
}

const NEEDS_QUOTES = /[",\r\n]/;

function csvField(cell: Cell): string {
  if (!cell) return "";
  return NEEDS_QUOTES.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

function csvLine(cells: readonly Cell[]): string {
  let line = csvField(cells[0]);
  for (let i = 1; i < cells.length; i++) line += `,${csvField(cells[i])}`;
  return `${line}\n`;
}

function csvWriter(columns: Table["columns"]): LineWriter {
  return {
    header: csvLine(columns.map(({ name }) => name)),
    line: ({ cells, cutAt }) =>
      csvLine(cutAt === undefined ? cells : cells.slice(0, 1 + Math.floor(cutAt * (cells.length - 1)))),
  };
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

function jsonWriter(columns: Table["columns"]): LineWriter {
  const fields = columns.map(({ name, type, format }, index): Field => {
    const bare = format === undefined ? BARE[type] : undefined;
    const write: JsonWriter = ({ [index]: cell }) => (cell && bare?.test(cell) ? cell : JSON.stringify(cell));
    return { path: name.split("."), name, write };
  });
  const write = objectWriter(fields);
  return {
    header: "",
    line({ cells, cutAt }) {
      const text = write(cells) ?? "";
      return `${cutAt === undefined ? text : text.slice(0, 2 + Math.floor(cutAt * (text.length - 2)))}\n`;
    },
  };
}

export function lineWriter(columns: Table["columns"], format: BatchFormat): LineWriter {
  return format === "csv" ? csvWriter(columns) : jsonWriter(columns);
}
