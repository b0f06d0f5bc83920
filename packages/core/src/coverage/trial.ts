// Puts some rows through the gate, and tells which it set aside.

import { encode } from "../bytes.ts";
import { type Contract, isBatchRule } from "../contract/model.ts";
import { setsAside } from "../engine/checklist.ts";
import { stash } from "../engine/disk.ts";
import { logicalTime } from "../engine/gate.ts";
import { type Host, singleThread } from "../engine/host.ts";
import { NOTE, ROW_WORDS, SET_ASIDE } from "../engine/ledger.ts";
import { type Beside, measure } from "../engine/measure.ts";
import { SIZES } from "../engine/plan.ts";
import { readSource } from "../engine/read.ts";
import { readReferences } from "../engine/references.ts";
import { fetchVerdicts } from "../engine/verdicts.ts";
import type { SampledColumn } from "../inference/sample.ts";
import { layOutTable } from "../records/lay-out.ts";

export interface Surroundings extends Omit<Beside, "hints"> {
  contract: Contract;
  at?: string | Date;
}

/** For each row, whether it was set aside. */
export type Trial = (columns: readonly SampledColumn[]) => Promise<boolean[]>;

function textOf(columns: readonly SampledColumn[]): string {
  const quoted = (cell: string) => (/^$|[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return columns[0].cells.map((_, row) => `${columns.map(({ cells }) => quoted(cells[row])).join(",")}\n`).join("");
}

/** Rules about the whole batch are left out, as they name no row. Companions' keys are read once for all trials. */
export async function prepareTrials(host: Host, { contract: whole, at, ...beside }: Surroundings): Promise<Trial> {
  const rules = whole.rules.filter((rule) => !isBatchRule(rule) && rule.kind !== "reconcile");
  const job = { contract: { ...whole, rules }, now: logicalTime(at), references: [], sizes: SIZES };
  const { reads, hints } = await readReferences(host, job, beside.companions);
  const references = [...reads].map(([node, { segments }]) => ({ node, runs: segments.map(({ keys }) => keys[0]) }));
  const { disk } = host;
  const alone = singleThread(disk);

  return async (columns) => {
    const { position, size } = stash(disk, encode(textOf(columns)));
    const layout = { ...layOutTable({ columns }, position + size), start: position };
    const typed = columns.map((column) => column.typed);
    const source = { name: "the sample", file: disk.scratch, size: layout.end, encoding: "utf-8", layout, typed };
    const read = await readSource(alone, { ...job, references, source }, layout);
    await measure(alone, read, { ...beside, hints });
    return read.segments.flatMap((segment) => {
      const { ledger } = fetchVerdicts(disk, segment, read.plan.checks.map(setsAside));
      return Array.from({ length: segment.rows }, (_, row) => (ledger[row * ROW_WORDS + NOTE] & SET_ASIDE) !== 0);
    });
  };
}
