import { createHash } from "node:crypto";
import { type Column, type Contract, defineContract, type Source } from "@rowgate/core";
import type { ColumnType } from "@rowgate/core/values";
import { layOutOwn } from "../delimited-text.ts";
import type { Checked } from "../deliver.ts";
import type { Written } from "../files/outputs.ts";
import { piecesOf } from "../files/pieces.ts";
import type { CsvFile } from "./target.ts";

/** Reads values as they stand, and has no rule. */
export function plainContract(fields: { name: string; type: ColumnType; normalize?: Column["normalize"] }[]): Contract {
  const bare = defineContract({ dataset: "clean", allow_empty: true, max_quarantined: 0, columns: { any: {} } });
  const columns = fields.map(({ name, type, normalize }) => ({
    ...bare.columns[0],
    name,
    type,
    normalize,
    trim: false,
  }));
  return { ...bare, columns, rules: [] };
}

/**
 * The clean output if it is CSV, and otherwise what it would have been. A copy made from the output would not do:
 * each format respells some values, as Parquet pads decimals, and the same batch would then have another hash.
 */
export async function cleanText({ sources: { disk, work }, writeCsv }: Checked, written: Written): Promise<CsvFile> {
  const file = written.format === "csv" ? written.file : work.nameless();
  if (file !== written.file) await writeCsv(file);
  return { disk, file, layout: layOutOwn(disk, file) };
}

export function sourceOf(name: string, { file, layout }: CsvFile): Source {
  return { name, file, size: layout.end, encoding: "utf-8", layout, typed: layout.names.map(() => true) };
}

export function hashOf({ disk, file, layout }: CsvFile): string {
  const hash = createHash("sha256");
  for (const piece of piecesOf(disk, file, 0, layout.end)) hash.update(piece);
  return hash.digest("hex");
}
