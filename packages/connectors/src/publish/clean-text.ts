import { createHash } from "node:crypto";
import {
  type Column,
  type Contract,
  defineContract,
  fieldsOf,
  gate,
  type Host,
  logicalTime,
  type Source,
} from "@rowgate/core";
import type { ColumnType } from "@rowgate/core/values";
import { layOutOwn } from "../delimited-text.ts";
import type { Written } from "../files/outputs.ts";
import { piecesOf } from "../files/pieces.ts";
import type { Sources } from "../files/source.ts";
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

/** The clean output itself if it is CSV, and otherwise a copy that is. */
export async function cleanText(host: Host, sources: Sources, contract: Contract, written: Written): Promise<CsvFile> {
  const { disk, work } = sources;
  let { file } = written;
  if (written.format !== "csv") {
    const plain = plainContract(fieldsOf(contract).map(({ name, type }) => ({ name, type })));
    const opened = await sources.open(written.path, { name: `clean.${written.format}`, columns: plain.columns });
    const source = { ...opened, typed: plain.columns.map(() => true) };
    file = work.nameless();
    const open = () => ({ clean: file });
    await gate(host, { contract: plain, source, companions: new Map(), at: logicalTime(), outFormat: "csv", open });
  }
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
