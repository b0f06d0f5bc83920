import { RowgateError } from "@rowgate/core";

const LINES_A_PIECE = 2000;

/** JSON would turn these into `null` or throw. As text, they are read by their column's type, or fail it. */
function spellOut(this: Record<string, unknown>, key: string, value: unknown): unknown {
  if (value === null && this[key] instanceof Date) return String(this[key]);
  return typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)) ? String(value) : value;
}

function lineOf(record: unknown, row: number): string {
  try {
    return JSON.stringify(record, spellOut) ?? "null";
  } catch (error) {
    const cause = error instanceof Error ? error.message.split("\n")[0] : String(error);
    throw new RowgateError({ message: `record ${row} cannot be read as JSON: ${cause}` });
  }
}

/** Objects as the engine reads them: a line each, in their order. */
export async function* jsonLinesOf(records: readonly object[]): AsyncIterable<string> {
  for (let first = 0; first < records.length; first += LINES_A_PIECE) {
    const piece = Array.from(records.slice(first, first + LINES_A_PIECE), (record, i) => lineOf(record, first + i));
    yield `${piece.join("\n")}\n`;
  }
}
