// Reads some columns of a table that is not the batch.

import { ByteBuffer } from "../bytes.ts";
import type { Column, Contract } from "../contract/model.ts";
import { suggest } from "../names.ts";
import { RowgateError } from "../problem.ts";
import { UNBOUND } from "../records/binding.ts";
import { layOut } from "../records/lay-out.ts";
import type { Source } from "../records/layout.ts";
import { code } from "../wording.ts";
import { fetchWords } from "./disk.ts";
import type { Host } from "./host.ts";
import { LINE, NOTE, ROW_WORDS, SET_ASIDE } from "./ledger.ts";
import { isTable, type Job, type KeySet } from "./plan.ts";
import { type Read, readSource } from "./read.ts";

export type Companions = ReadonlyMap<string, Source>;

export function companionFor(ruleId: string, table: string, companions: Companions): Source {
  const source = companions.get(table);
  if (source) return source;
  const hint = `Give it with \`--with ${table}=FILE\`, or under \`with:\` in the contract.`;
  throw new RowgateError({ message: `${code(ruleId)} needs the table ${code(table)}`, hint });
}

export interface Wanted {
  /** What messages call it. */
  table: string;
  source: Source;
  columns: Column[];
  keySet?: KeySet;
  keepsExtras?: boolean;
}

/** A record is set aside if it is malformed, or has a cell that is not of its type. */
export async function readCompanion(host: Host, job: Omit<Job, "source">, wanted: Wanted): Promise<Read> {
  const { table, source, columns, keySet, keepsExtras } = wanted;
  const extraColumns = keepsExtras ? "keep" : "drop";
  const contract: Contract = { ...job.contract, columns, derived: [], rules: [], extraColumns };
  host.expect?.(source.size);
  const layout = layOut(host.disk, source, columns);
  const read = await readSource(host, { ...job, contract, source, output: undefined, gathered: keySet }, layout);
  const { names } = read.plan.layout;
  const { fields, doubled } = read.plan.binding;
  const place = { file: source.name };
  if (doubled.length > 0) {
    const message = `the table ${code(table)} has ${code(columns[doubled[0].column].name)} twice`;
    throw new RowgateError({ message, place });
  }
  const lacking = columns.find((_, column) => fields[column] === UNBOUND);
  if (lacking && (names.length > 0 || read.rows > 0)) {
    const message = `the table ${code(table)} has no column ${code(lacking.name)}`;
    throw new RowgateError({ message, hint: suggest(lacking.name, names), place });
  }
  return read;
}

/** The line of the first record that it set aside, if the source is one file of text. */
export function firstUnreadLine({ disk }: Host, { plan, segments }: Read): number | undefined {
  const index = segments.findIndex(({ setAside }) => setAside > 0);
  if (index < 0 || isTable(plan) || plan.source.parts) return undefined;
  const ledger = fetchWords(disk, segments[index].ledger, new ByteBuffer());
  let at = 0;
  while (!(ledger[at + NOTE] & SET_ASIDE)) at += ROW_WORDS;
  return segments.slice(0, index).reduce((line, { lines }) => line + lines, plan.layout.firstLine + ledger[at + LINE]);
}
