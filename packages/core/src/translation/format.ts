import type { Part } from "./part.ts";
import type { Translation } from "./translation.ts";

export interface Table {
  name: string;
  /** Another name that `--dataset` may give. */
  alias?: string;
  part: Part;
}

/** A format of contracts that Rowgate reads by translating it. */
export interface Format {
  name: string;
  /** Any of these at the top of a file makes it one of this format. */
  marks: string[];
  tablesOf(file: Part, fallbackName: string): Table[];
  translate(table: Part, into: Translation, file: Part): void;
}
