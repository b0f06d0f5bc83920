import { sql } from "drizzle-orm";
import { allOf, type Database } from "../database/connection.ts";
import { datasets, lineage } from "../database/tables.ts";
import type { Link, Mention } from "./claims.ts";

export interface GraphNode extends Mention {
  id: string;
  upstream: Set<GraphNode>;
  downstream: Set<GraphNode>;
}

export type Direction = "upstream" | "downstream";

/** All that the origins say, as one graph. It may have cycles. */
export class Graph {
  readonly nodes = new Map<string, GraphNode>();
  /** The datasets that have a history here. */
  readonly gated: ReadonlySet<string>;
  /** The namespaces in which each dataset's name is known. */
  readonly #namespaces = new Map<string, Set<string>>();

  constructor(gated: readonly string[], claimed: readonly Link[]) {
    this.gated = new Set(gated);
    const links = [...gated.map((name): Link => ({ from: { kind: "dataset", name } })), ...claimed];
    for (const { kind, name, namespace } of links.flatMap(({ from, to }) => (to ? [from, to] : [from]))) {
      if (kind === "dataset" && namespace !== undefined)
        this.#namespaces.set(name, (this.#namespaces.get(name) ?? new Set<string>()).add(namespace));
    }
    for (const link of links) {
      const [from, to] = [this.#add(link.from), link.to && this.#add(link.to)];
      if (!to) continue;
      from.downstream.add(to);
      to.upstream.add(from);
    }
  }

  /** A dataset goes by its bare name, which is how contracts and dbt know it, unless two namespaces have that name. */
  idOf({ kind, name, namespace }: Mention): string {
    if (kind === "job" || kind === "file") return `${kind}:${namespace}/${name}`;
    return namespace !== undefined && this.#namespaces.get(name)?.size !== 1 ? `${namespace}/${name}` : name;
  }

  #add(mention: Mention): GraphNode {
    const id = this.idOf(mention);
    const node = this.nodes.get(id) ?? { ...mention, id, upstream: new Set(), downstream: new Set() };
    // What a contract lists as downstream is a consumer until something else knows it as a dataset.
    if (mention.kind === "dataset") node.kind = "dataset";
    node.namespace ??= mention.namespace;
    this.nodes.set(id, node);
    return node;
  }

  /** Every other node that can be reached from one, nearest first, with its number of steps. */
  reach(id: string, direction: Direction): Map<GraphNode, number> {
    const start = this.nodes.get(id);
    if (!start) return new Map();
    const steps = new Map([[start, 0]]);
    for (const [node, count] of steps)
      for (const next of node[direction]) if (!steps.has(next)) steps.set(next, count + 1);
    steps.delete(start);
    return steps;
  }

  /** The ids of the datasets and consumers on one side of a node, nearest first. */
  namesOf(id: string, direction: Direction): string[] {
    const nodes = [...this.reach(id, direction).keys()];
    return nodes.filter(({ kind }) => kind === "dataset" || kind === "consumer").map((node) => node.id);
  }
}

export function readGraph(db: Database): Graph {
  const gated = allOf<string>(db, sql`select json_quote(name) as item from ${datasets}`);
  const claims = allOf<Link[]>(db, sql`select links as item from ${lineage} order by origin`);
  return new Graph(gated, claims.flat());
}
