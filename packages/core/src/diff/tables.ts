// Pairs the tables of two versions of a file, which may describe many.

import { readText } from "../contract/document.ts";
import { parseContract } from "../contract/load.ts";
import type { Contract } from "../contract/model.ts";
import { Problems } from "../contract/problems.ts";
import { type Choice, formatOf, namesOfTables } from "../translation/translate.ts";

export interface ContractFile {
  name: string;
  text: string;
}

/** A table's two versions. One that is new or was removed has only one. */
export type Pair = { label: string } & ({ old: Contract; now?: Contract } | { old?: Contract; now: Contract });

export function pairTables(old: ContractFile | undefined, now: ContractFile, { dataset, skip }: Choice): Pair[] {
  const [before, after] = [old ? tablesIn(old) : [], tablesIn(now)];
  const load = ({ text, name }: ContractFile, dataset?: string) => parseContract(text, name, { dataset, skip });
  if (dataset === undefined && before.length <= 1 && after.length <= 1) {
    // A bare Table Schema takes its file's name, which must not pass for a change.
    const is = load(now, after.length === 0 ? before.at(0)?.[1] : undefined);
    return [{ label: is.dataset, old: old && load(old, before.length === 0 ? is.dataset : undefined), now: is }];
  }
  const labels = dataset === undefined ? new Set([...before, ...after].map(([label]) => label)) : [dataset];
  return [...labels].map((label): Pair => {
    const has = (tables: string[][]) => tables.length === 0 || tables.some((names) => names.includes(label));
    const was = old && has(before) ? load(old, label) : undefined;
    return was && !has(after) ? { label, old: was } : { label, old: was, now: load(now, label) };
  });
}

function tablesIn({ text, name }: ContractFile): string[][] {
  const root = readText(text, name, new Problems());
  const format = formatOf(root);
  if (format) return namesOfTables(root, format);
  const { dataset } = parseContract(text, name);
  return [[dataset, dataset]];
}
