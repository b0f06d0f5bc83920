// Reads the companion columns that `references` rules look values up in.

import type { Column, Contract } from "../contract/model.ts";
import { columnsOf, type Expression, nodesOf } from "../expression/tree.ts";
import { code, counted } from "../wording.ts";
import { type Companions, companionFor, readCompanion } from "./companion.ts";
import type { Host } from "./host.ts";
import type { Job, KeySet } from "./plan.ts";
import { mentions } from "./queries.ts";
import { type Read, totalOf } from "./read.ts";

export type Lookup = Extract<Expression, { kind: "exists" }>;

export function lookupsOf({ rules }: Contract): { id: string; node: Lookup }[] {
  return rules.flatMap((rule) =>
    (rule.kind === "row" ? nodesOf(rule.holds) : []).flatMap((node) =>
      node.kind === "exists" ? [{ id: rule.id, node }] : [],
    ),
  );
}

/** The names of the companion tables that a contract needs. A query needs those of `given` that it mentions. */
export function tablesOf(contract: Contract, given = contract.companions.map(([table]) => table)): string[] {
  const ofChecks = contract.rules.flatMap((rule) => {
    if (rule.kind === "sql") return given.filter((table) => table !== contract.dataset && mentions(rule, table));
    return rule.kind === "reconcile" ? [rule.table] : [];
  });
  return [...new Set([...lookupsOf(contract).map(({ node }) => node.table), ...ofChecks])];
}

/** Also gives a hint, by rule, where a companion has records whose keys could not be read. */
export async function readReferences(host: Host, job: Omit<Job, "source">, companions: Companions) {
  const reads = new Map<Lookup, Read>();
  const hints = new Map<string, string>();
  for (const { id, node } of lookupsOf(job.contract)) {
    const source = companionFor(id, node.table, companions);
    // Its values are read as the referring column's are, and in another spelling if that reads more of them.
    const subject = job.contract.columns[columnsOf(node)[0]];
    const keySet: KeySet = { parts: [{ kind: "column", type: subject.type, index: 0 }] };
    const readIn = (format: string | undefined) => {
      const column: Column = { ...subject, name: node.column, aliases: [], mayBeAbsent: false, format };
      return readCompanion(host, job, { table: node.table, source, columns: [column], keySet });
    };
    let read = await readIn(subject.format);
    if (subject.format !== undefined && totalOf(read, "setAside") > 0) {
      const freely = await readIn(undefined);
      if (totalOf(freely, "setAside") < totalOf(read, "setAside")) read = freely;
    }
    reads.set(node, read);
    const unread = totalOf(read, "setAside");
    if (unread === 0) continue;
    hints.set(id, `${source.name} has ${counted(unread, "record")} whose ${code(node.column)} could not be read.`);
  }
  return { reads, hints };
}
