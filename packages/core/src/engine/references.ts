// Reads the companion columns that `references` rules look values up in.

import type { Column, Contract, MetricRule } from "../contract/model.ts";
import { columnsOf, type Expression, nodesOf } from "../expression/tree.ts";
import { suggest } from "../names.ts";
import { RowgateError } from "../problem.ts";
import { UNBOUND } from "../records/binding.ts";
import { layOut } from "../records/lay-out.ts";
import type { Source } from "../records/layout.ts";
import { code, counted } from "../wording.ts";
import type { Host } from "./host.ts";
import { totalOf } from "./measure.ts";
import type { Job, Reference } from "./plan.ts";
import { readSource } from "./read.ts";

type Lookup = Extract<Expression, { kind: "exists" }>;

function lookupsOf({ rules }: Contract): { id: string; node: Lookup }[] {
  return rules.flatMap((rule) =>
    (rule.kind === "row" ? nodesOf(rule.holds) : []).flatMap((node) =>
      node.kind === "exists" ? [{ id: rule.id, node }] : [],
    ),
  );
}

/** The names of the companion tables that a contract needs. */
export function tablesOf(contract: Contract): string[] {
  return [...new Set(lookupsOf(contract).map(({ node }) => node.table))];
}

/** Counting a column's distinct values is what gathers its keys. */
const GATHER_KEYS: MetricRule = {
  kind: "metric",
  id: "keys",
  dimension: "uniqueness",
  onFail: "warn",
  over: "received",
  measure: { metric: "distinct_count", field: 0 },
};

/** Also gives a hint, by rule, where a companion has records whose keys could not be read. */
export async function readReferences(host: Host, job: Job, companions: ReadonlyMap<string, Source>) {
  const references: Reference[] = [];
  const hints = new Map<string, string>();
  for (const { id, node } of lookupsOf(job.contract)) {
    const source = companions.get(node.table);
    if (!source) {
      const hint = `Give it with \`--with ${node.table}=FILE\`, or under \`with:\` in the contract.`;
      throw new RowgateError({ message: `${code(id)} needs the table ${code(node.table)}`, hint });
    }
    // Its values are read as the referring column's are, but in whatever spelling they have.
    const subject = job.contract.columns[columnsOf(node)[0]];
    const column: Column = { ...subject, name: node.column, aliases: [], format: undefined };
    const contract: Contract = {
      ...job.contract,
      columns: [column],
      derived: [],
      rules: [GATHER_KEYS],
      extraColumns: "drop",
    };
    const layout = layOut(host.disk, source, [column]);
    const read = await readSource(host, { ...job, contract, source, output: undefined }, layout);
    const { names } = read.plan.layout;
    const { fields, doubled } = read.plan.binding;
    const place = { file: source.name };
    if (doubled.length > 0) {
      throw new RowgateError({ message: `the table ${code(node.table)} has ${code(node.column)} twice`, place });
    }
    if (fields[0] === UNBOUND && (names.length > 0 || read.rows > 0)) {
      const message = `the table ${code(node.table)} has no column ${code(node.column)}`;
      throw new RowgateError({ message, hint: suggest(node.column, names), place });
    }
    references.push({ node, runs: read.segments.map(({ keys }) => keys[0]) });
    const unread = totalOf(read, "setAside");
    if (unread === 0) continue;
    hints.set(id, `${source.name} has ${counted(unread, "record")} whose ${code(node.column)} could not be read.`);
  }
  return { references, hints };
}
