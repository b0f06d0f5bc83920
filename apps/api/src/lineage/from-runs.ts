import type { Contract, Report } from "@rowgate/core";
import { columnsOf } from "@rowgate/core/tree";
import { inArray } from "drizzle-orm";
import type { Database } from "../database/connection.ts";
import { lineage } from "../database/tables.ts";
import { companionsOf } from "../datasets/companions.ts";
import { type ColumnLink, type Link, type Mention, saveClaim } from "./claims.ts";

const dataset = (name: string): Mention => ({ kind: "dataset", name });

export function claimContract(db: Database, contract: Contract, at: number): void {
  const own = dataset(contract.dataset);
  const companions = companionsOf(contract);
  const links: Link[] = [
    ...[...contract.upstream, ...companions.values()].map((name) => ({ from: dataset(name), to: own })),
    ...contract.downstream.map((name): Link => ({ from: own, to: { kind: "consumer", name } })),
  ];
  const referenced = contract.columns.flatMap(({ name, constraints: { references } }): ColumnLink[] => {
    if (!references) return [];
    const from = dataset(companions.get(references.table) ?? references.table);
    return [{ from, fromColumn: references.column, to: own, toColumn: name }];
  });
  const derived = contract.derived.flatMap(({ name, value }) =>
    columnsOf(value).map((index) => ({ from: own, fromColumn: contract.columns[index].name, to: own, toColumn: name })),
  );
  saveClaim(db, { origin: `contract ${own.name}`, at, links, columns: [...referenced, ...derived] });
}

/** Only the latest run's source and target are in the graph, since files are often named by their day. */
export function claimRun(db: Database, report: Report, target: string | undefined, at: number): void {
  const own = dataset(report.dataset);
  const file = (side: string, name: string): Mention => ({ kind: "file", namespace: `${own.name}/${side}`, name });
  const say = (side: string, link: Link) =>
    saveClaim(db, { origin: `${side} ${own.name}`, at, links: [link], columns: [] });
  say("source", { from: file("source", report.source.name), to: own });
  if (target !== undefined) say("target", { from: own, to: file("target", target) });
}

export function forgetClaims(db: Database, name: string): void {
  const origins = ["contract", "source", "target"].map((origin) => `${origin} ${name}`);
  db.delete(lineage).where(inArray(lineage.origin, origins)).run();
}
