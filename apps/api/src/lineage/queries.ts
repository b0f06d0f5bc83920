import { code, listed, suggest } from "@rowgate/core";
import { sql } from "drizzle-orm";
import { allOf, type Database } from "../database/connection.ts";
import { lineage } from "../database/tables.ts";
import { readStandings } from "../datasets/health.ts";
import { Rejection } from "../rejection.ts";
import { type ColumnLink, distinct } from "./claims.ts";
import { type Graph, type GraphNode, readGraph } from "./graph.ts";
import type { Lineage } from "./schema.ts";

/** The whole graph, or one node with all that feeds it and all that it feeds. */
export function readLineage(db: Database, name?: string): Lineage {
  const graph = readGraph(db);
  const focus = name === undefined ? undefined : findNode(graph, name);
  const upstream = focus && graph.reach(focus.id, "upstream");
  const downstream = focus && graph.reach(focus.id, "downstream");
  const nodes = [...graph.nodes.values()].filter(
    (node) => !focus || node === focus || upstream?.has(node) || downstream?.has(node),
  );
  const shown = new Set(nodes.map(({ id }) => id));
  const standings = new Map(readStandings(db).map((standing) => [standing.name, standing]));
  return {
    focus: focus?.id,
    nodes: nodes.map((node) => ({
      id: node.id,
      kind: node.kind,
      name: node.name,
      namespace: node.kind === "file" ? null : (node.namespace ?? null),
      health: standings.get(node.id)?.health ?? null,
      owner: standings.get(node.id)?.owner ?? null,
      upstream: upstream?.get(node),
      downstream: downstream?.get(node),
    })),
    edges: nodes.flatMap((from) =>
      [...from.downstream].filter(({ id }) => shown.has(id)).map(({ id }) => ({ from: from.id, to: id })),
    ),
    column_edges: columnEdges(db, graph).filter(({ from, to }) => shown.has(from.node) && shown.has(to.node)),
  };
}

function columnEdges(db: Database, graph: Graph): Lineage["column_edges"] {
  const links = allOf<ColumnLink[]>(db, sql`select columns as item from ${lineage}`).flat();
  const edges = links.map(({ from, fromColumn, to, toColumn }) => ({
    from: { node: graph.idOf(from), column: fromColumn },
    to: { node: graph.idOf(to), column: toColumn },
  }));
  return distinct(edges);
}

/** By its id, else its name, else the end of its name: `orders` finds `shop.public.orders`. */
function findNode(graph: Graph, wanted: string): GraphNode {
  const all = [...graph.nodes.values()].filter(({ kind }) => kind !== "file");
  const tests = [
    ({ id }: GraphNode) => id === wanted,
    ({ name, namespace }: GraphNode) => name === wanted || `${namespace}/${name}` === wanted,
    ({ name, kind }: GraphNode) => kind !== "job" && name.endsWith(`.${wanted}`),
  ];
  const found = tests.map((test) => all.filter(test)).find((nodes) => nodes.length > 0) ?? [];
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    const hint = `Use ${listed(
      found.map(({ id }) => code(id)),
      "or",
    )}.`;
    throw new Rejection(400, { field: "dataset", message: `more than one node is called ${code(wanted)}`, hint });
  }
  const hint = suggest(
    wanted,
    all.filter(({ kind }) => kind !== "job").map(({ id }) => id),
  );
  throw new Rejection(404, { field: "dataset", message: `the lineage has no ${code(wanted)}`, hint });
}
