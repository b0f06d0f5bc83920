import { type ByteBuffer, encode } from "../bytes.ts";
import type { Inspector } from "../engine/inspector.ts";
import type { Plan } from "../engine/plan.ts";
import { type Format, isJson } from "../records/layout.ts";
import { DelimitedRows, headerOf } from "./clean-delimited.ts";
import { JsonRows } from "./clean-json.ts";

/** Spells clean rows, without their terminators. */
export interface RowWriter {
  /** Whether a record that nothing altered is already, or starts, its clean row. */
  readonly keepsSource: boolean;
  /** Called with each chunk, before any of its rows is written. */
  prepare?(count: number): void;
  appendWhole(out: ByteBuffer, row: number): void;
  /** What follows the source's text, if anything does. */
  appendRest?(out: ByteBuffer, row: number): void;
}

export function rowWriter(inspector: Inspector, plan: Plan, format: Format): RowWriter {
  return isJson(format) ? new JsonRows(inspector, plan, format) : new DelimitedRows(inspector, plan, format);
}

/** What follows each row. */
export function terminatorOf(format: Format | undefined): Uint8Array {
  return encode(format === "json" ? ",\n" : "\n");
}

export function openingOf(plan: Plan, format: Format): Uint8Array {
  return isJson(format) ? encode(format === "json" ? "[\n" : "") : headerOf(plan, format);
}

/** What ends the file, and how many bytes of the last terminator it replaces. */
export function closingOf(format: Format, rows: number): { bytes: Uint8Array; overlap: number } {
  if (format !== "json") return { bytes: new Uint8Array(), overlap: 0 };
  return { bytes: encode(rows > 0 ? "\n]\n" : "]\n"), overlap: rows > 0 ? terminatorOf(format).length : 0 };
}
