import { LIMITS } from "../limits.ts";
import { counted, grouped } from "../wording.ts";

// Why a record is malformed. A fault is one of these, and for the first also the count of fields.
export const FIELD_COUNT = 1;
export const BROKEN_QUOTE = 2;
export const UNDECODABLE = 3;
export const BROKEN_JSON = 4;
export const NOT_AN_OBJECT = 5;
export const DOUBLED_KEY = 6;
export const UNMENDED = 7;

export function fieldCountFault(fields: number): number {
  return FIELD_COUNT | (Math.min(fields, 2 ** 24 - 1) << 3);
}

export function kindOf(fault: number): number {
  return fault & 7;
}

export function describeFault(fault: number, width: number, encoding: string): string {
  switch (kindOf(fault)) {
    case FIELD_COUNT:
      return `the record has ${counted(fault >> 3, "field")}, and the header has ${width}`;
    case BROKEN_QUOTE:
      return "the record has a quote that is not closed where its field ends";
    case UNDECODABLE:
      return `the record has bytes that are not ${encoding.toUpperCase()}`;
    case BROKEN_JSON:
      return "the record is not valid JSON";
    case NOT_AN_OBJECT:
      return "the record is not a JSON object";
    case DOUBLED_KEY:
      return "the record has the same key twice";
    default:
      return "the record has not been mended: only `_raw` is filled in";
  }
}

export const ENCODING_HINT =
  "Name the file's encoding, such as `--encoding windows-1252`, or set `encoding:` in the contract.";

/** A record past one of the limits. It ends the run, once it is sure that a record really starts there. */
export class Refusal extends Error {
  /** How many line ends the scanner had passed before the record. */
  line = 0;
}

export function tooLong(): Refusal {
  return new Refusal(`a record is longer than the limit of ${LIMITS.recordBytes / 2 ** 20} MiB`);
}

export function tooWide(): Refusal {
  return new Refusal(`there are more columns than the limit of ${grouped(LIMITS.columns)}`);
}

export function nameTooLong(): Refusal {
  return new Refusal(`a column's name is longer than the limit of ${grouped(LIMITS.nameCharacters)} characters`);
}

export function tooSparse(columns: number, json: boolean): Refusal {
  const limit = `past the limit of ${LIMITS.cellsPerByte} cells for each byte`;
  const advice = json ? ": put keys that differ from record to record inside one object" : "";
  return new Refusal(`the records fill too few of their ${counted(columns, "column")}, ${limit}${advice}`);
}

export function tooDeep(): Refusal {
  return new Refusal(`JSON is nested deeper than the limit of ${LIMITS.jsonDepth} levels`);
}
