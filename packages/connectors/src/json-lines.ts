import { RowgateError } from "@rowgate/core";
import { STAND_INS } from "@rowgate/core/values";

const LINES_A_PIECE = 2000;

/** Marks a string whose quotes are to come off. No text of the caller's has it, as it differs in each process. */
const BARE = `bare${Math.random().toString(36).slice(2)}:`;
const MARKED = new RegExp(`"${BARE}([^"]*)"`, "g");

/** JSON would turn these into `null` or throw. */
function spellOut(this: Record<string, unknown>, key: string, value: unknown): unknown {
  if (typeof value === "bigint") return BARE + value;
  const isUnspellable =
    typeof value === "number" ? !Number.isFinite(value) : value === null && this[key] instanceof Date;
  return isUnspellable ? BARE + STAND_INS.get(String(this[key])) : value;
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
    yield `${piece.join("\n").replace(MARKED, "$1")}\n`;
  }
}
